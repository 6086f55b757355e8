"""The script that makes the spoken examples again. The app never imports it."""
