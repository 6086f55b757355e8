"""Single units of the state: their course, and what moves them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch

from tracker.errors import InputError
from tracker.explanation.targets import Slot
from tracker.model.model import Model
from tracker.progress import watched
from tracker.trace import Direction, Floats, PassTrace, Trace, TurnTrace


class UnitMove(NamedTuple):
    """How far `trace.turns[turn].steps[position].hypotheses[hypothesis]` moved the unit."""

    turn: int
    position: int
    hypothesis: int
    word: str
    move: float


class Opener(NamedTuple):
    """How far a word opens a unit's gate, from 0 to 1, and the value that it would put there."""

    word: str
    opening: float
    candidate: float


def unit_course(trace: Trace, unit: int, direction: Direction = Direction.FORWARD) -> list[list[float]]:
    """For each turn, the unit's pooled state at each step."""
    turns = watched(trace.turns, "Following the unit")
    return [[float(step.going(direction).pooled_state[unit]) for step in turn.steps] for turn in turns]


def unit_moves(trace: Trace, unit: int, direction: Direction = Direction.FORWARD) -> list[UnitMove]:
    """Each hypothesis's share of its step's change in the unit, largest first."""
    moves = []
    for number, turn in enumerate(watched(trace.turns, "Following the unit")):
        for position, step in enumerate(turn.steps):
            if step.inexact:
                raise InputError(
                    f"with {step.inexact}, the hypotheses have no exact shares in a unit's moves"
                )
            traced = step.going(direction)
            changes = traced.states[:, unit] - traced.previous_state[unit]
            moves += [
                UnitMove(number, position, index, each.word, each.weight * float(changes[index]))
                for index, each in enumerate(step.hypotheses)
            ]
    return sorted(moves, key=lambda each: -abs(each.move))


def unit_terms(turn: TurnTrace, slot: str, value: str, direction: Direction = Direction.FORWARD) -> Floats:
    """Each unit's term in the value's centred logit after the turn, through s and u."""
    lens = turn.steps[0].going(direction).lens
    target = Slot.named(slot, lens.ontology)
    mixture = target.mixture(target.index(value), None)
    s, u = (each.reshape(-1, lens.through_s.shape[1]) for each in (turn.layers.s, turn.layers.u))
    row = list(Direction).index(direction)
    terms = (
        mixture @ lens.through_s[target.columns] * s[row] + mixture @ lens.through_u[target.columns] * u[row]
    )
    return np.asarray(terms, np.float32)


def unit_openers(model: Model, traced: PassTrace, unit: int, member: int = 0) -> list[Opener]:
    """Every word of the vocabulary, tried in the place of this step, by how far its weights open the unit."""
    network = model.member(member)
    cell = network.cells[traced.direction]
    with torch.inference_mode():
        x = network.dense(network.embedding.weight).relu()
        previous = tuple(torch.tensor(traced.previous[each])[None] for each in cell.spec.carried)
        quantities = cell(cell.input_terms(x), previous)
    every = replace(
        traced,
        activations=dict(zip(cell.spec.quantities, (each.numpy() for each in quantities), strict=True)),
    )
    opening, written = every.opening[:, unit].tolist(), every.candidate_states[:, unit].tolist()
    return sorted(map(Opener, model.vocabulary.words, opening, written), key=lambda each: -each.opening)
