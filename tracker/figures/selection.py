"""What the user points at: a step or arc of the current turn, and a belief."""

import numpy as np
from msgspec import Struct

from tracker.beliefs import Ontology
from tracker.dialog import EPSILON
from tracker.figures.story import movements
from tracker.trace import Part, TurnTrace

# In a huge turn, only this many hypotheses are read out in the search for its most telling one.
_MOST_READ = 500


class Selection(Struct, frozen=True):
    """`index` counts the source cnet's steps, or the system's tokens. `arc` is a source arc's id."""

    index: int
    arc: int | None = None
    part: Part = Part.USER


class Belief(Struct, frozen=True):
    """A goal slot and one of its values, or a requestable slot and None."""

    slot: str
    value: str | None = None

    def is_in(self, ontology: Ontology) -> bool:
        if self.value is None:
            return self.slot in ontology.requests
        return self.value in ontology.goals.get(self.slot, ())


def selection_of(turn: TurnTrace, step: int, hypothesis: int | None = None) -> Selection | None:
    """Point at `turn.steps[step]`, or at one of its hypotheses. None for an empty turn's ε."""
    traced = turn.steps[step]
    if traced.part is Part.SYSTEM:
        return Selection(step, part=Part.SYSTEM)
    if traced.source is None:
        return None
    arcs = () if hypothesis is None else traced.hypotheses[hypothesis].arcs
    return Selection(traced.source, arcs[0] if arcs else None)


def traced_step(turn: TurnTrace, selection: Selection | None) -> int | None:
    """The index in `turn.steps`, or None when the model never sees the selected step."""
    if selection is None:
        return None
    if selection.part is Part.SYSTEM:
        exists = selection.index < len(turn.steps) and turn.steps[selection.index].part is Part.SYSTEM
        return selection.index if exists else None
    return next((index for index, step in enumerate(turn.steps) if step.source == selection.index), None)


def most_telling_step(turn: TurnTrace) -> Selection | None:
    """Where to look first: at a word that moves a belief, and best at one that has rivals."""
    steps = [(at, step) for at, step in enumerate(turn.steps) if step.source is not None]
    if not steps:
        return None
    first = steps[0][1].passes[0]
    named = {
        max(value.split(" "), key=len) for values in first.lens.ontology.goals.values() for value in values
    }
    words = [
        (each.score**0.5 * (0.15 + doubt), at, index)
        for at, step in steps
        for doubt in [min(0.5, 1 - step.best.score)]
        for index, each in enumerate(step.hypotheses)
        if each.word != EPSILON
    ]
    if not words:
        return selection_of(turn, steps[0][0])
    words = sorted(words, key=lambda each: -each[0])[:_MOST_READ]
    states = np.stack([turn.steps[at].passes[0].states[index] for _, at, index in words])
    previous = np.stack([turn.steps[at].passes[0].previous_state for _, at, _ in words])
    # Value matching moves a belief without the state, so naming a value counts too.
    naming = [0.3 * (turn.steps[at].hypotheses[index].word in named) for _, at, index in words]
    moved = np.maximum(movements(first, states, previous).max(1), naming)
    _, at, index = words[int(((0.05 + moved) * [weight for weight, _, _ in words]).argmax())]
    return selection_of(turn, at, index)
