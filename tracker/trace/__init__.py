"""What one forward pass computed, and what it means for each slot. Nothing here needs torch."""

from tracker.trace.cells import CELLS, POOLINGS, CellKind, CellSpec, Quantity, Role
from tracker.trace.lens import REQUESTS, SHARED, Floats, Lens, UnitGroup
from tracker.trace.records import (
    Direction,
    Layers,
    Part,
    PassTrace,
    Readout,
    StepTrace,
    Trace,
    TracedHypothesis,
    TurnTrace,
)

__all__ = [
    "CELLS",
    "POOLINGS",
    "REQUESTS",
    "SHARED",
    "CellKind",
    "CellSpec",
    "Direction",
    "Floats",
    "Layers",
    "Lens",
    "Part",
    "PassTrace",
    "Quantity",
    "Readout",
    "Role",
    "StepTrace",
    "Trace",
    "TracedHypothesis",
    "TurnTrace",
    "UnitGroup",
]
