"""Two panels: beliefs and pooled states, through a turn and through the dialog."""

from collections.abc import Callable, Sequence
from functools import partial

import plotly.graph_objects as go
import streamlit as st

from demo.host.markdown import plain
from demo.kit.charts import show_chart
from demo.kit.figures import Figure
from demo.kit.menus.figures import offer
from demo.kit.regions import show_regions
from demo.screens.inspect.panels import charts
from demo.screens.inspect.panels.why import STYLE
from demo.screens.inspect.scaling import scalable
from demo.workspace.session import Session
from tracker.beliefs import NONE
from tracker.figures.overview import dialog_labels, dialog_writes
from tracker.figures.svg import Drawing, beside, escape
from tracker.figures.theme import Theme
from tracker.figures.writes import shown_slots
from tracker.trace import Quantity

_WORD_BY_WORD, _THIS_TURN, _WHOLE_DIALOG = "Word by word", "This turn", "Whole dialog"
_WRITES, _CHANGE = "Writes to each slot", "Units’ change"
_ABOUT_WRITES = (
    "Each bar is how much a step writes to a slot of the pooled state. "
    "A value is named where the step changed what the slot reads. The system’s tokens are in italics."
)
_BY_TURN = "Each line follows one belief from turn to turn, and the current turn is shaded."
_BY_WORD = "Each point is a read-out, as if the turn ended there; training saw only the ends of turns."
# Past this a heatmap has more columns than the screen has pixels.
_MOST_STEPS = 3000
_MOST_WRITTEN_STEPS = 600


def beliefs_panel(session: Session) -> None:
    beliefs = session.turn_trace.beliefs
    slots: dict[str, str | None] = {plain(slot): slot for slot in beliefs.goals}
    if beliefs.requests:
        slots["*requests*"] = None
    leading = max(slots, key=lambda label: _movement(session, slots[label]))
    with st.container(horizontal=True, vertical_alignment="center"):
        span = _choice("Span", [_WHOLE_DIALOG, _WORD_BY_WORD], "beliefs_span")
        slot = slots[_choice("Slot", list(slots), "beliefs_slot", leading)]
    chart, sentence = charts.beliefs_by_turn, _BY_TURN
    if span == _WORD_BY_WORD:
        chart, sentence = charts.beliefs_by_word, _BY_WORD
    draw = partial(chart, session.trace, session.turn, slot)
    _show(session, "beliefs_chart", "Beliefs over time", draw, sentence)


def states_panel(session: Session) -> None:
    quantities = {f"Units’ {each.label}": each for each in session.turn_trace.steps[0].passes[0].pooled}
    with st.container(horizontal=True, vertical_alignment="center"):
        shown = _choice("Quantity", [_WRITES, *quantities, _CHANGE], "states_quantity")
        span = _choice("Span", [_WHOLE_DIALOG, _THIS_TURN], "states_span")
    turns = range(session.turn, session.turn + 1)
    cut = ""
    if span == _WHOLE_DIALOG:
        turns = _turns_around(session, _MOST_WRITTEN_STEPS if shown == _WRITES else _MOST_STEPS)
        if len(turns) < len(session.dialog.turns):
            cut = f" This long dialog is cut to turns {turns.start + 1}–{turns.stop}."
    if shown == _WRITES:
        _show_writes(session, turns, _ABOUT_WRITES + cut)
        return
    draw = partial(
        charts.pooled_states,
        session.trace,
        turns,
        quantity=quantities.get(shown, Quantity.STATE),
        change=shown == _CHANGE,
        direction=session.direction,
        grouped=not session.by_number,
    )
    what = "change in the pooled state at" if shown == _CHANGE else f"pooled {quantities[shown].label} after"
    sentence = f"Each column is the {what} one step, and each row is a unit."
    if len(turns) > 1:
        sentence += " Upright lines divide the turns."
    _show(session, "states_chart", "Pooled states", draw, sentence + cut)


def _show_writes(session: Session, turns: range, sentence: str) -> None:
    trace, turn, direction = session.trace, session.turn, session.direction
    slots = shown_slots(session.turn_trace)

    def parts(theme: Theme) -> list[Drawing]:
        return [
            dialog_labels(slots, theme),
            dialog_writes(trace, turns, turn, slots, theme, direction=direction),
        ]

    def regions() -> dict[str, str]:
        labels, writes = parts(session.theme)
        drawn = scalable(labels, session.theme, "Slots") + scalable(
            writes, session.theme, "Each step’s writes"
        )
        follow = escape((session.dialog.id, turn, turns))
        return {
            "written": f'<div data-follow="{follow}" tabindex="0">{drawn}</div>',
            "foot": f"<p>{sentence}</p>",
        }

    show_regions("writes", session, regions, STYLE)
    offer(session, Figure("Writes through the dialog", lambda theme: beside(parts(theme)), caption=sentence))


def _show(session: Session, key: str, title: str, draw: Callable[[Theme], go.Figure], sentence: str) -> None:
    show_chart(session, draw(session.theme), key, sentence)
    st.caption(f"{sentence} Drag to zoom in, and double-click to zoom out.")
    offer(session, Figure(title, draw, caption=sentence))


def _movement(session: Session, slot: str | None) -> float:
    """How much of the slot's leading belief is new in this turn. Requests count half."""
    if slot is None:
        return 0.5 * max(session.turn_trace.beliefs.requests.values())
    now = session.turn_trace.beliefs
    value = now.top(slot)
    before = (
        session.trace.turns[session.turn - 1].beliefs.goals[slot][value] if session.turn else value == NONE
    )
    return abs(now.goals[slot][value] - before)


def _choice(label: str, options: Sequence[str], key: str, default: str | None = None) -> str:
    chosen = st.segmented_control(
        label,
        options,
        default=default or options[0],
        required=True,
        key=key,
        label_visibility="collapsed",
        size="small",
        persist_state="session",
    )
    return chosen if chosen in options else options[0]


def _turns_around(session: Session, most: int) -> range:
    turns = session.trace.turns
    start, stop, steps = session.turn, session.turn + 1, len(turns[session.turn].steps)
    while steps < most and (start > 0 or stop < len(turns)):
        if start > 0:
            start -= 1
            steps += len(turns[start].steps)
        if stop < len(turns):
            steps += len(turns[stop].steps)
            stop += 1
    return range(start, stop)
