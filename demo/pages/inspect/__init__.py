"""The main screen: each module draws one region as HTML, and `commands` acts on what comes back."""
