"""The row under the graph: which panel is open, and whose gates are shown."""

from collections.abc import Sequence

from demo.pages.inspect.markup import field, toggle
from demo.workspace.session import Session
from tracker.figures.svg import command
from tracker.trace import Direction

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
    options = "".join(
        f'<option value="{index}"{" selected" * (index == session.member)}>'
        f"Member {index + 1}: {member.config.label}</option>"
        for index, member in enumerate(members)
    )
    return f'<select aria-label="Member whose gates are shown" {command(do="member")}>{options}</select>'


def _direction(session: Session) -> str:
    passes = session.turn_trace.steps[0].passes
    if len(passes) == 1:
        return ""
    arrows = {Direction.FORWARD: "→", Direction.BACKWARD: "←"}
    options = "".join(
        f'<option value="{each.direction}"{" selected" * (each.direction is session.direction)}>'
        f"{arrows[each.direction]} {each.direction}</option>"
        for each in passes
    )
    return f'<select aria-label="Direction" data-key="direction" {command(do="direction")}>{options}</select>'


def _unit(session: Session) -> str:
    units = session.model.members[session.member].config.state
    value = "" if session.unit is None else str(session.unit + 1)
    box = field(
        "Unit", value, command(do="unit"), hint=f"1–{units}", more='class="number" inputmode="numeric"'
    )
    return f'<label title="Type a unit\'s number, or click a strip, to read its values">Unit {box}</label>'
