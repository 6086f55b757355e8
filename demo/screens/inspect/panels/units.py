"""The Units panel: the units behind a belief, one unit's course, and the words that open and move it."""

from dataclasses import replace
from functools import partial

import numpy as np

from demo.kit.controls import heads, jump, list_row, meter, signed_bar, word
from demo.kit.figures import Figure
from demo.kit.menus.figures import offer
from demo.kit.regions import show_regions
from demo.screens.inspect.panels.why import STYLE
from demo.workspace.gates import focus_of, lens_of
from demo.workspace.inquiry import name_of, target_of
from demo.workspace.session import Session
from tracker.beliefs import NONE
from tracker.explanation import UnitMove, unit_course, unit_moves, unit_openers, unit_terms
from tracker.figures.influence import course_drawing
from tracker.figures.selection import Belief, selection_of
from tracker.figures.svg import Drawing, belief_label, command, escape, signed_label, word_label
from tracker.figures.theme import Theme
from tracker.phrasing import shortened
from tracker.trace import Direction, Floats, Part, Trace

_LISTED_OPENERS = 30
_LISTED_MOVES = 20
_NAMED_MOVES = 5
# Past this the plot has more steps than pixels.
_TURNS_EITHER_SIDE = 40
_FOOT = (
    "A unit’s term is its part in the value’s logit. Every word of the vocabulary is tried on an empty "
    "state, for how far it opens the unit’s gate and what it puts there."
)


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
    title = f"<h3>Unit {unit + 1} through {span}</h3>"
    largest = max(abs(moves[0].move), 0.1)
    rows = "".join(_move(session, first + each.turn, each, largest) for each in moves[:_LISTED_MOVES])
    return {
        "bearing": _units(session, unit),
        "course": title + course,
        "openers": _openers(session, unit),
        "movers": f"<h3>Words that moved it</h3>{heads('turn', 'word', 'move')}<ol data-rove>{rows}</ol>",
        "foot": f"<p>{_FOOT}</p>",
    }


def _around(session: Session) -> tuple[int, Trace]:
    """The turns near the one in view, and the index of the first."""
    first, trace = max(session.turn - _TURNS_EITHER_SIDE, 0), session.trace
    return first, replace(trace, turns=trace.turns[first : session.turn + _TURNS_EITHER_SIDE + 1])


def _belief(session: Session) -> Belief:
    """The one that was clicked, or else a leading value: the slot in question's, if that has one."""
    if session.explained:
        return session.explained
    beliefs, focus = session.turn_trace.beliefs, focus_of(session)
    asked = focus.slot if focus else None
    if asked and asked not in beliefs.goals:
        return Belief(max(beliefs.requests, key=beliefs.requests.__getitem__))
    slot = min(beliefs.goals, key=lambda slot: (beliefs.top(slot) == NONE, slot != asked))
    return Belief(slot, beliefs.top(slot))


def _ranked(session: Session) -> tuple[list[int], Floats]:
    """The slot's own units first, and within that those that do most for the belief; and each unit's term."""
    belief, lens = _belief(session), lens_of(session)
    terms = unit_terms(session.turn_trace, *target_of(belief), session.direction)
    slot = lens.slots[-1] if belief.value is None else belief.slot
    own = {unit for group in lens.groups if group.label == slot for unit in group.units}
    return sorted(range(len(terms)), key=lambda unit: (unit not in own, -terms[unit])), terms


def _unit(session: Session) -> int:
    return _ranked(session)[0][0] if session.unit is None else session.unit


def _course(session: Session, theme: Theme) -> Drawing:
    unit, (first, trace) = _unit(session), _around(session)
    named: dict[tuple[int, int], str] = {}
    for each in unit_moves(trace, unit, session.direction)[:_NAMED_MOVES]:
        named.setdefault((each.turn, each.position), shortened(word_label(each.word), 14))
    course = unit_course(trace, unit, session.direction)
    return course_drawing(course, session.turn - first, named, theme, first)


def _units(session: Session, shown: int) -> str:
    (ranked, terms), name = _ranked(session), name_of(_belief(session))
    owners = {unit: group.label for group in lens_of(session).groups for unit in group.units}
    largest = max(float(np.abs(terms).max()), 0.1)
    rows = "".join(
        list_row(
            f"<span>{unit + 1}</span><small>{escape(owners[unit])}</small>{signed_bar(terms[unit], largest)}",
            command(do="unit", value=unit + 1),
            unit == shown,
        )
        for unit in ranked
    )
    listed = f'<ol data-rove data-follow="{escape((name, shown))}">{rows}</ol>'
    return (
        f'<h3 title="{escape(name)}">Units behind {escape(name)}</h3>{heads("unit", "group", "term")}{listed}'
    )


def _openers(session: Session, unit: int) -> str:
    first = session.trace.turns[0].steps[0 if session.direction is Direction.FORWARD else -1]
    traced = first.going(session.direction)
    rows = "".join(
        f'<li><div class="cells">{word(each.word, system=each.word.endswith(("()", ":")))}'
        f"{meter(each.opening)}<span>{belief_label(each.opening)}</span>"
        f"<small>{signed_label(each.candidate)}</small></div></li>"
        for each in unit_openers(session.model, traced, unit, session.member)[:_LISTED_OPENERS]
    )
    title = "Words that open it most"
    listed = f'<ol tabindex="0" aria-label="{title}" style="--accent:{session.theme.write}">{rows}</ol>'
    return f"<h3>{title}</h3>{heads('word', 'opens', '', 'puts')}{listed}"


def _move(session: Session, index: int, move: UnitMove, largest: float) -> str:
    turn = session.trace.turns[index]
    spelling = word(move.word, system=turn.steps[move.position].part is Part.SYSTEM)
    cells = f"<small>{index + 1}</small><span>{spelling}</span>{signed_bar(move.move, largest)}"
    return list_row(cells, jump(index, selection_of(turn, move.position, move.hypothesis)))
