"""One module a scene. Each works out what is true of the dialog on stage, and says it."""
