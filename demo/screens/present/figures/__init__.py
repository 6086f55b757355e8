"""The talk's figures, drawn in the pixels of a 1280 × 720 slide."""
