"""The row under the graph: which panel is open, and whose gates are shown."""

from collections.abc import Sequence

from demo.kit.controls import select, toggle
from demo.workspace.session import Session
from tracker.figures.svg import command

STEP_TAB = "Gates and editing"


def tabs_region(session: Session, titles: Sequence[str]) -> str:
    tabs = toggle(STEP_TAB, command(do="panel", title=None), session.panel is None) + "".join(
        toggle(title, command(do="panel", title=title), session.panel == title) for title in titles
    )
    return f'<nav aria-label="Panels">{tabs}</nav>{_member(session)}{_direction(session)}'


def _member(session: Session) -> str:
    members = session.model.members
    if len(members) == 1:
        return ""
    options = {str(index): f"Member {index + 1}: {each.config.label}" for index, each in enumerate(members)}
    return select("Member whose gates are shown", options, str(session.member), command(do="member"))


def _direction(session: Session) -> str:
    if len(session.turn_trace.steps[0].passes) == 1:
        return ""
    options = {"forward": "→ forward", "backward": "← backward"}
    return select("Direction", options, session.direction, command(do="direction"), 'data-key="direction"')
