"""Labelled dialogs to train on and to score against."""
