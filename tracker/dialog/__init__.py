"""Dialogs and their cnets, and what is done to them before a model reads them."""

from tracker.dialog.acts import WELCOME, Act
from tracker.dialog.structs import EPSILON, Cnet, Dialog, Hypothesis, Step, Times, Turn

__all__ = ["EPSILON", "WELCOME", "Act", "Cnet", "Dialog", "Hypothesis", "Step", "Times", "Turn"]
