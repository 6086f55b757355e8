"""The DSTC2 corpus: its files, a compact cache, the download and the official metrics."""
