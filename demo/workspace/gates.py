"""Whose gates are in view: the step, the hypothesis, the slot in question, and the order of the units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from demo.workspace.session import Session
from tracker.figures.groups import grouped_order
from tracker.figures.selection import traced_step
from tracker.figures.story import slot_in_question, top_writer
from tracker.trace import Lens, PassTrace, StepTrace

Place = tuple[str, int, str, int]


@dataclass
class GateView:
    """A choice of `slot` or `piece` holds for the place where it was made. A compound is read in pieces."""

    by_number: bool = False
    slot: tuple[Place, str] | None = None
    piece: tuple[Place, int] | None = None


class Focus(NamedTuple):
    """`piece` is the step's place among the `pieces` in which the model reads its source step."""

    step: StepTrace
    traced: PassTrace
    hypothesis: int
    slot: str
    piece: int
    pieces: int


def place_of(session: Session) -> Place:
    selection = session.selection
    return session.dialog.id, session.turn, *((selection.part, selection.index) if selection else ("", 0))


def lens_of(session: Session) -> Lens:
    return session.model.members[session.member].lenses[session.direction]


def unit_order(session: Session) -> Sequence[int]:
    """The unit at each place of a strip."""
    return range(session.units) if session.state(GateView).by_number else grouped_order(lens_of(session))


def focus_of(session: Session) -> Focus | None:
    """None when the model never sees the selected step."""
    view, selection, steps = session.state(GateView), session.selection, session.turn_trace.steps
    first = traced_step(session.turn_trace, selection) if selection else len(steps) - 1
    if first is None:
        return None
    place, source = place_of(session), steps[first].source
    pieces = 1 if source is None else sum(step.source == source for step in steps)
    piece = min(view.piece[1], pieces - 1) if view.piece and view.piece[0] == place else 0
    step = steps[first + piece]
    traced = step.going(session.direction)
    arc = selection.arc if selection else None
    hypothesis = next((index for index, each in enumerate(step.hypotheses) if arc in each.arcs), None)

    if view.slot and view.slot[0] == place and view.slot[1] in traced.lens.slots:
        slot = view.slot[1]
    elif asked := session.explained:
        slot = traced.lens.slots[-1] if asked.value is None else asked.slot
    else:
        slot = slot_in_question(step, session.direction, hypothesis)
    if hypothesis is None:
        hypothesis = top_writer(step, session.direction, slot)
    return Focus(step, traced, hypothesis, slot, piece, pieces)
