"""The Present page: it gives a talk's file, and draws the scenes that the file names."""
