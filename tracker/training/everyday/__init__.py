"""Generated dialogs in everyday English, which teach what DSTC2's callers never said."""
