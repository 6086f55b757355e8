"""Single units of the state: which bear on a slot, and what moves them."""

from typing import NamedTuple

import numpy as np

from tracker.explanation.targets import Slot
from tracker.model.model import Model
from tracker.trace import Direction, Floats, Quantity, Trace


class UnitMove(NamedTuple):
    """How far `trace.turns[turn].steps[position].hypotheses[hypothesis]` moved the unit."""

    turn: int
    position: int
    hypothesis: int
    word: str
    move: float


def unit_bearing(
    model: Model, slot: str, direction: Direction = Direction.FORWARD, member: int = 0
) -> Floats:
    """For each unit, the root mean square change in the slot's centred logits when the unit rises by 1."""
    target = Slot.named(slot, model.ontology)
    weights = model.member(member).lenses[direction].through_both[target.columns]
    centred = weights if target.is_request else weights - weights.mean(0)
    return np.asarray(np.sqrt(np.square(centred).mean(0)), np.float32)


def unit_course(trace: Trace, unit: int, direction: Direction = Direction.FORWARD) -> list[list[float]]:
    """For each turn, the unit's pooled state at each step."""
    return [[float(step.going(direction).pooled_state[unit]) for step in turn.steps] for turn in trace.turns]


def unit_moves(trace: Trace, unit: int, direction: Direction = Direction.FORWARD) -> list[UnitMove]:
    """Each hypothesis's share of its step's change in the unit, largest first."""
    moves = []
    for number, turn in enumerate(trace.turns):
        for position, step in enumerate(turn.steps):
            traced = step.going(direction)
            changes = traced.activations[Quantity.STATE][:, unit] - traced.previous_state[unit]
            moves += [
                UnitMove(number, position, index, each.word, each.weight * float(changes[index]))
                for index, each in enumerate(step.hypotheses)
            ]
    return sorted(moves, key=lambda each: -abs(each.move))
