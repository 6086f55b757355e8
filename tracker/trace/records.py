"""What one forward pass computed, as plain arrays."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

import numpy as np

from tracker.beliefs import Beliefs, BeliefsByTurn
from tracker.dialog import Cnet, Dialog
from tracker.dialog.cleaning import Cleaning, Dropped, dropped_arcs
from tracker.display import Drawn
from tracker.errors import quoted
from tracker.phrasing import counted
from tracker.trace.cells import CellSpec, Quantity, Role
from tracker.trace.lens import Floats, Lens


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
    """One direction's work at one step. The mappings are in the order of the cell's equations.

    `settled` is the state at the end of the part that this direction has already left behind in this turn:
    s going forward, and u going backward. It is None while the direction is still in its first part.
    """

    direction: Direction
    cell: CellSpec = field(repr=False)
    previous: Mapping[Quantity, Floats]  # [unit]; the state, and an LSTM's cell state
    activations: Mapping[Quantity, Floats]  # [hypothesis, unit]
    pooled: Mapping[Quantity, Floats]  # [unit]; likewise
    lens: Lens = field(repr=False)
    settled: Floats | None = field(repr=False)  # [unit]

    @property
    def previous_state(self) -> Floats:
        return self.previous[Quantity.STATE]

    def __repr__(self) -> str:
        return f"<PassTrace {self.direction}: {', '.join(each.name for each in self.activations)}>"

    @property
    def pooled_state(self) -> Floats:
        return self.pooled[Quantity.STATE]

    @property
    def opening(self) -> Floats:
        """[hypothesis, unit]: how much of the candidate gets in. That is 1 − z, or an LSTM's input gate."""
        return self.cell.writer.opening(self.activations[self.cell.writer])

    @property
    def writes(self) -> Floats:
        """[hypothesis, slot], for the lens's `slots`."""
        return self.lens.by_slot(self.opening)

    @property
    def erases(self) -> Floats | None:
        """[hypothesis, slot]: an LSTM's 1 − f. A GRU erases just what it writes, so it has none."""
        return None if self.cell.eraser is None else self.bars(self.cell.eraser)

    @property
    def states(self) -> Floats:
        """[hypothesis, unit]: the state if each hypothesis were certain."""
        return self.activations[Quantity.STATE]

    @property
    def candidate_states(self) -> Floats:
        """[hypothesis, unit]: the state if the candidate replaced all that was remembered."""
        return self.cell.replacement(self.activations)

    def bars(self, quantity: Quantity) -> Floats | None:
        """[hypothesis, slot], for a gate that writes or erases."""
        return self.lens.by_slot(quantity.opening(self.activations[quantity])) if quantity.has_bars else None

    def read_as(self, quantity: Quantity) -> Floats | None:
        """[hypothesis, unit]: the states that stand for a quantity which can be read out."""
        if quantity.role is Role.CANDIDATE:
            return self.candidate_states
        return self.states if quantity.role is Role.STATE else None

    def logits(self, states: Floats) -> Floats:
        """From [·, unit] to [·, output]: the classifier on these states, in place of the pooled state.

        It is linear, so the pooled state's logits are the weighted mean of the hypotheses'.
        """
        lens = self.lens
        if self.settled is None:
            return states @ lens.through_both.T + lens.bias
        forward = self.direction is Direction.FORWARD
        behind, ahead = (lens.through_s, lens.through_u) if forward else (lens.through_u, lens.through_s)
        logits: Floats = states @ ahead.T + (behind @ self.settled + lens.bias)
        return logits

    def reads(self, states: Floats, slot: str) -> list[tuple[str, float]]:
        """For each state, the slot's leading value and its probability."""
        return self.lens.leading(self.logits(states), slot)


@dataclass(frozen=True, slots=True, eq=False)
class StepTrace:
    """`source` indexes the turn's source cnet; it is None for system tokens and an empty turn's ε.

    `filled` is the missing mass that went to ε. `inexact` names the intervention, if any, by which the pooled
    state is not the weighted mean of the hypotheses' states.
    """

    part: Part
    source: int | None
    filled: float
    hypotheses: tuple[TracedHypothesis, ...]
    passes: tuple[PassTrace, ...]
    inexact: str = ""

    def __repr__(self) -> str:
        words = " | ".join(f"{each.word} {each.score:.2f}" for each in self.hypotheses[:8])
        return f"<StepTrace of the {self.part}: {quoted(words, 80)}>"

    @property
    def weights(self) -> Floats:
        return np.array([each.weight for each in self.hypotheses], np.float32)

    @property
    def best(self) -> TracedHypothesis:
        """Ties go by spelling, as they do in cleaning."""
        return min(self.hypotheses, key=lambda each: (-each.score, each.word))

    def going(self, direction: Direction) -> PassTrace:
        return self.passes[direction is Direction.BACKWARD]

    def writes(self, direction: Direction = Direction.FORWARD) -> Floats:
        """[slot]: the hypotheses' writes, weighted as their states are."""
        return np.asarray(self.weights @ self.going(direction).writes, np.float32)


@dataclass(frozen=True, slots=True, eq=False)
class Layers:
    """What comes before and after the cell in one turn. Both directions are joined in `s` and `u`."""

    embeddings: tuple[Floats, ...]  # for each step, [hypothesis, embedding]
    x: tuple[Floats, ...]  # for each step, [hypothesis, dense]
    s: Floats
    u: Floats
    combined: Floats  # c = W_s s + W_u u + b
    logits: Floats  # [output]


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
    _make_layers: Callable[[], Layers] = field(repr=False)

    def __repr__(self) -> str:
        return f"<TurnTrace ending in {self.beliefs!r}>"

    @cached_property
    def steps(self) -> tuple[StepTrace, ...]:
        """The system's tokens, then the user's cleaned steps."""
        return self._make_steps()

    @cached_property
    def readout(self) -> tuple[Readout, ...]:
        """One for each step. A bidirectional model reruns each prefix, so it samples very long turns."""
        return self._make_readout()

    @cached_property
    def layers(self) -> Layers:
        return self._make_layers()

    @cached_property
    def dropped(self) -> tuple[Dropped, ...]:
        return dropped_arcs(self._cnet, self._cleaning)


@dataclass(frozen=True, eq=False)
class Trace(Drawn):
    """For an ensemble, gates and states are those of the member with index `member`."""

    dialog: Dialog
    cleaning: Cleaning
    member: int
    turns: tuple[TurnTrace, ...]

    def __repr__(self) -> str:
        return f"<Trace of {quoted(self.dialog.id)}: {counted(len(self.turns), 'turn')}>"

    @property
    def beliefs(self) -> BeliefsByTurn:
        return BeliefsByTurn(turn.beliefs for turn in self.turns)
