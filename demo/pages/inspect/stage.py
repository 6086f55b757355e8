"""The current turn: the system's part, the user's cnet with its read-out, and the controls for both."""

from collections.abc import Sequence

from demo.pages.inspect.markup import button, field, legend, slider
from demo.workspace.session import Session
from tracker.dialog.acts import format_acts
from tracker.figures.graph import CONTRIBUTION_WIDTH, Colouring, Marks, cnet_drawing, tokens_drawing
from tracker.figures.layout import Column, columns_of, place
from tracker.figures.legends import graph_keys
from tracker.figures.pictures import reference_arcs
from tracker.figures.readout import readout_drawing, readout_labels, readout_requests, readout_slots
from tracker.figures.strips import scale_legend
from tracker.figures.svg import command, escape
from tracker.trace import Direction, Part

THRESHOLDS = (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)
# Longer turns come a page at a time, so that an edit costs the same however long the turn is.
STEPS_A_PAGE = 40

_HOW_TO_READ = (
    "Each arc is a word that may have been said; drag it to change its score. "
    "Below is a read-out, as if the turn ended there."
)


def stage_region(session: Session, colouring: Colouring | None) -> str:
    theme, selection, index = session.theme, session.selection, session.turn
    turn, traced = session.dialog.turns[index], session.turn_trace
    marks = Marks(selection, colouring=colouring, reference=reference_arcs(turn))
    selected = selection.index if selection and selection.part is Part.USER else None
    columns = columns_of(session.trace, index, all_ghosts=session.all_ghosts, keep=selected)
    position = next((at for at, column in enumerate(columns) if column.source == selected), 0)
    start = position - position % STEPS_A_PAGE
    page = columns[start : start + STEPS_A_PAGE]

    placed = place(page, CONTRIBUTION_WIDTH if colouring else 0, marks.reference)
    slots = readout_slots(traced.beliefs, session.explained.slot if session.explained else None)
    # A request that held before the edits keeps its row while it is dragged away.
    before = [] if session.origin is None else [session.baseline.turns[session.origin].beliefs]
    requests = readout_requests(traced.beliefs, *before)
    graph = cnet_drawing(placed, theme, marks)
    direction = list(Direction).index(session.direction)
    readout = readout_drawing(traced, placed, slots, theme, marks, session.unit_order, direction, requests)
    labels = readout_labels(slots, theme, requests)
    acts = field(
        "System acts",
        format_acts(turn.acts),
        command(do="acts", turn=index),
        hint="system acts, such as request(food)",
        more='class="acts" data-key="acts"',
    )
    tokens = tokens_drawing(traced, theme, marks).svg(theme, "The system's acts, as the model's tokens")
    looking_at = escape((session.dialog.id, index, selection, colouring is not None))
    return f"""
<header><h2>Turn {index + 1}</h2>{_system_text(turn.system_text)}{_history(session)}</header>
<div class="system"><b>System</b>{acts}<div class="tokens" data-rove>{tokens}</div></div>
<div class="user"><b>User</b>{_utterance(index)}{_transcript(turn.transcript)}{_pager(columns, start)}</div>
<div class="graph" data-rove data-turn="{index}" data-follow="{looking_at}"
 data-fit="{graph.width + labels.width:.0f} {graph.height + readout.height:.0f}"><div class="sheet">
<div class="arcs">{graph.svg(theme, f"The cnet of turn {index + 1}")}</div>
<div class="gutter">{labels.svg(theme, "Rows of the read-out")}</div>
<div class="under">{readout.svg(theme, "Pooled state and beliefs after each step")}</div>
</div></div>
<div class="key"><p>{escape(colouring.label if colouring else _HOW_TO_READ)}</p>
{legend([*graph_keys(page, theme, marks), scale_legend(theme, gate=False)], theme)}</div>"""


def cleaning_controls(session: Session) -> str:
    threshold = session.cleaning.threshold
    stop = min(range(len(THRESHOLDS)), key=lambda stop: abs(THRESHOLDS[stop] - threshold))
    pruning = slider(
        "Pruning threshold",
        stop,
        command(do="threshold"),
        len(THRESHOLDS) - 1,
        1,
        f'aria-valuetext="{threshold:g}"',
    )
    ghosts = f'<input type="checkbox" {command(do="ghosts")}{" checked" * session.all_ghosts}>'
    return (
        f'<label title="Words that score less than this never reach the model">Prune below {pruning}'
        f"<output>{threshold:g}</output></label>"
        f'<label title="Even the faintest, and steps with no word">{ghosts}Show all dropped arcs</label>'
    )


def _system_text(said: str) -> str:
    return f'<p dir="auto" title="{escape(said)}">{f"<q>{escape(said)}</q>" if said else ""}</p>'


def _transcript(said: str | None) -> str:
    if said is None:
        return "<p></p>"
    return f'<p title="{escape(said)}"><small>transcript</small> <q dir="auto">{escape(said)}</q></p>'


def _history(session: Session) -> str:
    history = session.history
    return (
        button(
            "↶ Undo", command(do="undo"), title="Undo", enabled=bool(history.past), more='data-shortcut="z"'
        )
        + button(
            "↷ Redo",
            command(do="redo"),
            title="Redo",
            enabled=bool(history.future),
            more='data-shortcut="shift+z y"',
        )
        + button("Reset", command(do="reset"), enabled=session.is_edited)
    )


def _utterance(turn: int) -> str:
    return field(
        "Type the user's utterance",
        "",
        command(do="utterance", turn=turn),
        hint="retype it: (thai .6 | indian .4) food",
        more='class="utterance" data-key="utterance"',
    )


def _pager(columns: Sequence[Column], start: int) -> str:
    if len(columns) <= STEPS_A_PAGE:
        return ""
    sources = [column.source for column in columns if column.source is not None]
    options = "".join(
        f'<option value="{sources[first]}"{" selected" * (first == start)}>'
        f"Steps {sources[first] + 1}–{sources[min(first + STEPS_A_PAGE, len(sources)) - 1] + 1}</option>"
        for first in range(0, len(sources), STEPS_A_PAGE)
    )
    earlier, later = max(start - 1, 0), min(start + STEPS_A_PAGE, len(sources) - 1)
    return (
        button("‹", command(do="select", index=sources[earlier]), title="Earlier steps", enabled=start > 0)
        + f'<select aria-label="Steps in view" {command(do="page")}>{options}</select>'
        + button(
            "›",
            command(do="select", index=sources[later]),
            title="Later steps",
            enabled=start + STEPS_A_PAGE < len(sources),
        )
    )
