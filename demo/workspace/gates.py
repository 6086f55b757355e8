"""Whose gates are in view, for panels and figures: the step, the hypothesis and the slot in question."""

from typing import NamedTuple

from demo.workspace.session import Session
from tracker.figures.selection import traced_step
from tracker.figures.story import slot_in_question, top_writer
from tracker.trace import Lens, StepTrace


class Focus(NamedTuple):
    step: StepTrace
    hypothesis: int
    slot: str


def lens_of(session: Session) -> Lens:
    return session.model.members[session.member].lenses[session.direction]


def focus_of(session: Session) -> Focus | None:
    """None when the model never sees the selected step. A compound is read in pieces, each a step."""
    selection, steps, slots = session.selection, session.turn_trace.steps, lens_of(session).slots
    first = traced_step(session.turn_trace, selection) if selection else len(steps) - 1
    if first is None:
        return None
    step = [each for each in steps[first:][: session.piece + 1] if each.source == steps[first].source][-1]
    arc = selection.arc if selection else None
    hypothesis = next((index for index, each in enumerate(step.hypotheses) if arc in each.arcs), None)
    if session.slot is not None and session.slot in range(len(slots)):
        slot = slots[session.slot]
    elif asked := session.explained:
        slot = slots[-1] if asked.value is None else asked.slot
    else:
        slot = slot_in_question(step, session.direction, hypothesis)
    return Focus(step, top_writer(step, session.direction, slot) if hypothesis is None else hypothesis, slot)
