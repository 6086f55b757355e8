"""How an explanation shows on the main screen: the graph's colours."""

from demo.workspace.inquiry import inquiry_of, name_of
from demo.workspace.session import Session
from tracker.explanation import Explanation
from tracker.figures.graph import Colouring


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
