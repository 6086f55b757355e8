"""The Results page: the recorded runs as charts, tables and sentences."""
