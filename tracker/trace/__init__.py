"""What one forward pass computed, and what it means for each slot. Nothing here needs torch."""

from tracker.trace.lens import REQUESTS, SHARED, Floats, Lens, UnitGroup
from tracker.trace.records import (
    Direction,
    Layers,
    Part,
    PassTrace,
    Quantity,
    Readout,
    StepTrace,
    Trace,
    TracedHypothesis,
    TurnTrace,
)

__all__ = [
    "REQUESTS",
    "SHARED",
    "Direction",
    "Floats",
    "Layers",
    "Lens",
    "Part",
    "PassTrace",
    "Quantity",
    "Readout",
    "StepTrace",
    "Trace",
    "TracedHypothesis",
    "TurnTrace",
    "UnitGroup",
]
