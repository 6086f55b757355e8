"""The main screen. Each module draws one region as HTML, or one menu."""
