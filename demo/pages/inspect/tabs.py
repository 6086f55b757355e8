"""The row under the graph: which panel is open, and whose gates are shown."""

from collections.abc import Sequence

from demo.kit.controls import field, select, toggle
from demo.workspace.session import Session
from tracker.figures.svg import command

STEP_TAB = "Gates and editing"


def tabs_region(session: Session, titles: Sequence[str]) -> str:
    tabs = toggle(STEP_TAB, command(do="panel", title=None), session.panel is None) + "".join(
        toggle(title, command(do="panel", title=title), session.panel == title) for title in titles
    )
    return f'<nav aria-label="Panels">{tabs}</nav>{_member(session)}{_direction(session)}{_unit(session)}'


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


def _unit(session: Session) -> str:
    value = "" if session.unit is None else str(session.unit + 1)
    box = field(
        "Unit",
        value,
        command(do="unit"),
        hint=f"1–{session.units}",
        more='class="number" inputmode="numeric"',
    )
    return f'<label title="Type a unit\'s number, or click a strip, to read its values">Unit {box}</label>'
