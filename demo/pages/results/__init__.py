"""The recorded results as charts, tables and sentences, for the Results page and the talk."""
