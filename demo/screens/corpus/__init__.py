"""The Corpus page: a model over many dialogs."""
