"""The menus of the toolbars."""
