"""The talk file: `files` holds its bytes, `reading` makes a `Deck` of them, and `markup` makes their HTML."""
