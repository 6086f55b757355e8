"""The app's pages. None imports another."""
