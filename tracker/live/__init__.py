"""The tracker in the browser: a page that stands alone, a notebook widget, and the app's player.

The JavaScript in `js/` holds the forward pass, the cleaning and the view. Python gives it all that is data.
"""
