"""Dialogs and their cnets, and what is done to them before a model reads them."""

from tracker.dialog.acts import WELCOME, Act
from tracker.dialog.alignment import Times
from tracker.dialog.structs import Cnet, Dialog, Hypothesis, Step, Turn
from tracker.dialog.words import EPSILON

__all__ = ["EPSILON", "WELCOME", "Act", "Cnet", "Dialog", "Hypothesis", "Step", "Times", "Turn"]
