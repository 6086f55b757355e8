"""One decision, in panels of the inspector: what caused it, what would flip it, and which units carry it."""
