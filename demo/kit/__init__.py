"""What several pages share: the controls, and the pickers and menus."""
