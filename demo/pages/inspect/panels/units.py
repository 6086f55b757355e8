"""The Units panel: units by their bearing on a slot, one unit's course, and the words that move it most."""

from dataclasses import replace
from functools import partial

from demo.kit.controls import jump, list_row, meter, select, signed_bar, word
from demo.kit.figures import Figure
from demo.kit.menus.figures import offer
from demo.kit.regions import show_regions
from demo.pages.inspect.panels.why import STYLE
from demo.workspace.marks import order_slot, slot_names, unit_order
from demo.workspace.session import Session
from tracker.explanation import UnitMove, unit_bearing, unit_course, unit_moves
from tracker.figures.influence import course_drawing
from tracker.figures.selection import selection_of
from tracker.figures.svg import Drawing, command, escape, word_label
from tracker.figures.theme import Theme
from tracker.phrasing import shortened
from tracker.trace import Part, Trace

_LISTED_MOVES = 20
_NAMED_MOVES = 5
# Past this the plot has more steps than pixels.
_TURNS_EITHER_SIDE = 40


def units_panel(session: Session) -> None:
    show_regions("units", session, partial(regions, session), STYLE)
    offer(session, Figure(f"Course of unit {_unit(session) + 1}", partial(_course, session)))


def regions(session: Session) -> dict[str, str]:
    unit, (first, trace) = _unit(session), _around(session)
    moves = unit_moves(trace, unit, session.direction)
    course = _course(session, session.theme).svg(session.theme, f"The course of unit {unit + 1}")
    span = "the dialog"
    if len(trace.turns) < len(session.dialog.turns):
        span = f"turns {first + 1}–{first + len(trace.turns)}"
    title = f"<h3>Unit {unit + 1} through {span} <small>its pooled state after each step</small></h3>"
    largest = max(abs(moves[0].move), 0.1)
    rows = "".join(_move(session, first + each.turn, each, largest) for each in moves[:_LISTED_MOVES])
    order = "Order the units by their bearing on a slot to see which matter to it, in every strip."
    if order_slot(session):
        order = (
            "A unit's bearing is how far the slot's logits move when it rises by 1, and every strip "
            "follows this order."
        )
    return {
        "bearing": _bearing(session, unit),
        "course": title + course,
        "movers": f"<h3>Words that move it most</h3><ol data-rove>{rows}</ol>",
        "foot": f"<p>{order} A word's move is its share of its step's change in the unit.</p>",
    }


def _around(session: Session) -> tuple[int, Trace]:
    """The turns near the one in view, and the index of the first."""
    first, trace = max(session.turn - _TURNS_EITHER_SIDE, 0), session.trace
    return first, replace(trace, turns=trace.turns[first : session.turn + _TURNS_EITHER_SIDE + 1])


def _unit(session: Session) -> int:
    """The selected unit, or else the first in the order."""
    return (unit_order(session, session.direction) or [0])[0] if session.unit is None else session.unit


def _course(session: Session, theme: Theme) -> Drawing:
    unit, (first, trace) = _unit(session), _around(session)
    named: dict[tuple[int, int], str] = {}
    for each in unit_moves(trace, unit, session.direction)[:_NAMED_MOVES]:
        named.setdefault((each.turn, each.position), shortened(word_label(each.word), 14))
    course = unit_course(trace, unit, session.direction)
    return course_drawing(course, session.turn - first, named, theme, first)


def _bearing(session: Session, shown: int) -> str:
    slot = order_slot(session)
    options = {"": "number"} | {name: f"bearing on {shortened(name, 24)}" for name in slot_names(session)}
    picker = select("Order of the units", options, slot or "", command(do="order_units"))
    order = unit_order(session, session.direction) or range(session.units)
    bearing = None if slot is None else unit_bearing(session.model, slot, session.direction, session.member)
    rows = ""
    for unit in order:
        cells = f"<span>unit {unit + 1}</span>"
        if bearing is not None:
            cells += f"{meter(bearing[unit] / (bearing[order[0]] or 1))}<small>{bearing[unit]:.2f}</small>"
        rows += list_row(cells, command(do="unit", value=unit + 1), unit == shown)
    return f'<label>By {picker}</label><ol data-rove data-follow="{escape((slot, shown))}">{rows}</ol>'


def _move(session: Session, index: int, move: UnitMove, largest: float) -> str:
    turn = session.trace.turns[index]
    spelling = word(move.word, system=turn.steps[move.position].part is Part.SYSTEM)
    cells = f"<small>turn {index + 1}</small><span>{spelling}</span>{signed_bar(move.move, largest)}"
    return list_row(cells, jump(index, selection_of(turn, move.position, move.hypothesis)))
