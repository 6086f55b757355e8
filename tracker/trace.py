"""What one forward pass computed, as plain arrays. Nothing here needs torch."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tracker.beliefs import Beliefs
from tracker.dialog import Cnet, Dialog
from tracker.dialog.cleaning import Cleaning, Dropped, dropped_arcs

Floats = NDArray[np.float32]


class Quantity(Enum):
    """Something that a cell computes for each hypothesis. Gates lie in 0…1; the rest are signed."""

    UPDATE = ("update gate", "z", True, "near 1 keeps the old state, near 0 takes the candidate")
    RESET = ("reset gate", "r", True, "near 0 hides the old state from the candidate")
    FORGET = ("forget gate", "f", True, "near 1 keeps the old cell state")
    INPUT = ("input gate", "i", True, "near 1 writes the candidate into the cell state")
    OUTPUT = ("output gate", "o", True, "near 1 lets the cell state through to the state")
    CANDIDATE = ("candidate", "h̃", False, "what this word would write")
    CELL_CANDIDATE = ("candidate", "c̃", False, "what this word would write")
    CELL = ("cell state", "c", False, "the memory if this word were certain; it can pass ±1")
    STATE = ("state", "h", False, "the state if this word were certain")

    def __init__(self, label: str, symbol: str, is_gate: bool, meaning: str) -> None:
        self.label = label
        self.symbol = symbol
        self.is_gate = is_gate
        self.meaning = meaning


class Direction(StrEnum):
    FORWARD = "forward"
    BACKWARD = "backward"


class Part(StrEnum):
    SYSTEM = "system"
    USER = "user"


@dataclass(frozen=True, slots=True)
class TracedHypothesis:
    """`score` is the cleaned score, and `weight` what pooling used: the score, or 1/k for an average.

    `arcs` are the ids of the source arcs behind it. An unknown word is read as `<unk>`.
    """

    word: str
    score: float
    weight: float
    arcs: tuple[int, ...]
    known: bool


@dataclass(frozen=True, slots=True, eq=False)
class PassTrace:
    """One direction's work at one step. The mappings are in the order of the cell's equations."""

    direction: Direction
    previous_state: Floats  # [unit]
    activations: Mapping[Quantity, Floats]  # [hypothesis, unit]
    pooled: Mapping[Quantity, Floats]  # [unit]; the state, and an LSTM's cell state

    @property
    def pooled_state(self) -> Floats:
        return self.pooled[Quantity.STATE]


@dataclass(frozen=True, slots=True, eq=False)
class StepTrace:
    """`source` indexes the turn's source cnet; it is None for system tokens and an empty turn's ε.

    `filled` is the missing mass that went to ε.
    """

    part: Part
    source: int | None
    filled: float
    hypotheses: tuple[TracedHypothesis, ...]
    passes: tuple[PassTrace, ...]


@dataclass(frozen=True, slots=True)
class Readout:
    """The beliefs if the turn ended after `steps[step]`. Training saw only the ends of turns."""

    step: int
    beliefs: Beliefs


@dataclass(frozen=True, eq=False)
class TurnTrace:
    """`beliefs` is the mean of `member_beliefs`, of which a single model has one."""

    beliefs: Beliefs
    member_beliefs: tuple[Beliefs, ...]
    _cnet: Cnet = field(repr=False)
    _cleaning: Cleaning = field(repr=False)
    _make_steps: Callable[[], tuple[StepTrace, ...]] = field(repr=False)
    _make_readout: Callable[[], tuple[Readout, ...]] = field(repr=False)

    @cached_property
    def steps(self) -> tuple[StepTrace, ...]:
        """The system's tokens, then the user's cleaned steps."""
        return self._make_steps()

    @cached_property
    def readout(self) -> tuple[Readout, ...]:
        """One for each step. A bidirectional model reruns each prefix, so it samples very long turns."""
        return self._make_readout()

    @cached_property
    def dropped(self) -> tuple[Dropped, ...]:
        return dropped_arcs(self._cnet, self._cleaning)


@dataclass(frozen=True, eq=False)
class Trace:
    """For an ensemble, gates and states are those of the member with index `member`."""

    dialog: Dialog
    cleaning: Cleaning
    member: int
    turns: tuple[TurnTrace, ...]
