"""How an explanation shows on the main screen: the graph's colours, and the order of the units."""

from collections.abc import Iterator

import numpy as np

from demo.workspace.inquiry import inquiry_of, name_of
from demo.workspace.session import Session
from tracker.explanation import Explanation, request_slot, unit_bearing
from tracker.figures.graph import Colouring
from tracker.trace import Direction


def colouring(session: Session) -> Colouring | None:
    inquiry = inquiry_of(session)
    if inquiry.belief is None:
        return None
    found = inquiry.explanation(session)
    what = name_of(inquiry.belief)
    if found.against is not None and inquiry.belief.value is not None:
        what = f"the margin of {what} over {found.against}"
    whose = f", in member {session.member + 1}" * (len(session.model.members) > 1)
    label = f"Each hypothesis's exact contribution to {what} after turn {found.turn + 1}, in logits{whose}."
    return colouring_of(found, session.turn, label)


def colouring_of(found: Explanation, turn: int, label: str) -> Colouring:
    values, totals = {}, [0.0] * (found.turn + 1)
    for each in found.hypotheses:
        totals[each.turn] += each.contribution
        if each.turn == turn:
            values[each.position, each.index] = each.contribution
    return Colouring(values, label, totals)


def slot_names(session: Session) -> list[str]:
    ontology = session.model.ontology
    return [*ontology.goals, *map(request_slot, ontology.requests)]


def order_slot(session: Session) -> str | None:
    slot = inquiry_of(session).order_slot
    return slot if slot in slot_names(session) else None


def unit_order(session: Session, direction: Direction) -> list[int] | None:
    if (slot := order_slot(session)) is None:
        return None
    bearing = unit_bearing(session.model, slot, direction, session.member)
    order: list[int] = np.argsort(-bearing, kind="stable").tolist()
    return order


def order_note(session: Session) -> Iterator[str]:
    if slot := order_slot(session):
        yield f"Units are ordered by their bearing on {slot}, strongest first."
