"""The current turn: the system's part, the user's cnet with its writes, and the controls for both."""

from collections.abc import Sequence

from demo.kit.controls import STEPS_A_PAGE, button, checkbox, field, history_buttons, legend, select, slider
from demo.pages.inspect.scaling import scalable
from demo.workspace.commands.viewing import THRESHOLDS
from demo.workspace.session import Session
from tracker.dialog.acts import format_acts
from tracker.figures.graph import CONTRIBUTION_WIDTH, Colouring, Marks, cnet_drawing, tokens_drawing
from tracker.figures.layout import Column, columns_of, place
from tracker.figures.legends import graph_keys, overview_keys, write_key
from tracker.figures.overview import turn_overview
from tracker.figures.pictures import reference_arcs
from tracker.figures.svg import beside, command, escape
from tracker.figures.writes import shown_slots, writes_drawing, writes_labels
from tracker.trace import Part

_HOW_TO_EDIT = "Drag a word to change its score."
# A wider graph has to scroll in the smallest window, so it gets an overview.
_WIDEST_IN_VIEW = 870
_ROOM_FOR_KEYS = 545
_TOKENS_A_PAGE = 100


def stage_region(session: Session, colouring: Colouring | None, slot: str | None) -> str:
    theme, selection, index = session.theme, session.selection, session.turn
    turn, traced = session.dialog.turns[index], session.turn_trace
    marks = Marks(selection, colouring=colouring, reference=reference_arcs(turn))
    selected = selection.index if selection and selection.part is Part.USER else None
    columns = columns_of(session.trace, index, all_ghosts=session.all_ghosts, keep=selected)
    position = next((at for at, column in enumerate(columns) if column.source == selected), 0)
    start = position - position % STEPS_A_PAGE
    page = columns[start : start + STEPS_A_PAGE]

    placed = place(page, CONTRIBUTION_WIDTH if colouring else 0, marks.reference)
    slots = shown_slots(traced, slot)
    graph = cnet_drawing(placed, theme, marks)
    readout = writes_drawing(session.trace, index, placed, slots, theme, marks, direction=session.direction)
    labels = writes_labels(slots, theme, slot)
    overview = ""
    if graph.width + labels.width > _WIDEST_IN_VIEW or len(page) < len(columns):
        whole = beside(
            [overview_keys(theme), turn_overview(session.trace, index, columns, theme, marks, 690)]
        )
        overview = whole.svg(theme, "Every step of the turn. Click one to go there")
    acts = field(
        "System acts",
        format_acts(turn.acts),
        command(do="acts", turn=index),
        hint="system acts, such as request(food)",
        more='class="acts" data-key="acts"',
    )
    if reads_words := session.model.cleaning.system_words:
        acts = field(
            "The system's words",
            turn.system_text,
            command(do="system_words", turn=index),
            hint="what the system says",
            more='class="acts" data-key="system-words"',
        )
    said = _system_text("" if reads_words else turn.system_text)
    keys = [*graph_keys(page, theme, marks), write_key(theme)]
    hint = _HOW_TO_EDIT * (sum(key.width for key in keys) < _ROOM_FOR_KEYS)
    looking_at = escape((session.dialog.id, index, selection, colouring is not None))
    return f"""
<header><h2>Turn {index + 1}</h2>{said}{history_buttons(session)}</header>
<div class="system"><b>System</b>{acts}<div class="tokens" data-rove>{_tokens(session, marks)}</div></div>
<div class="user"><b>User</b>{_utterance(index)}{_transcript(turn.transcript)}{_pager(columns, start)}</div>
<div class="overview">{overview}</div>
<div class="graph" data-rove data-turn="{index}" data-follow="{looking_at}"
 data-fit="{graph.width + labels.width:.0f} {graph.height + readout.height:.0f}"><div class="sheet">
<div class="arcs">{scalable(graph, theme, f"The cnet of turn {index + 1}")}</div>
<small class="corner">writes to</small><div class="gutter">{scalable(labels, theme, "Slots")}</div>
<div class="under">{scalable(readout, theme, "What each step writes to each slot")}</div>
</div></div>
<div class="key">{legend(keys, theme)}<p>{escape(colouring.label if colouring else hint)}</p></div>"""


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
    ghosts = checkbox(command(do="ghosts"), session.all_ghosts)
    return (
        f'<label title="Words that score less than this never reach the model">Prune below {pruning}'
        f"<output>{threshold:g}</output></label>"
        f'<label title="Even the faintest, and steps with no word">{ghosts}Show all dropped arcs</label>'
    )


def _tokens(session: Session, marks: Marks) -> str:
    """Of very many, the page that has the selected one."""
    traced, selection = session.turn_trace, session.selection
    count = sum(step.part is Part.SYSTEM for step in traced.steps)
    position = selection.index if selection and selection.part is Part.SYSTEM else 0
    start = position - position % _TOKENS_A_PAGE
    end = min(start + _TOKENS_A_PAGE, count)

    def leap(hidden: int, which: str, index: int) -> str:
        go = command(do="select", part=Part.SYSTEM.value, index=index)
        return button(f"{hidden:,} {which}", go, title=f"Show {which} tokens") if hidden else ""

    drawing = tokens_drawing(traced, session.theme, marks, shown=slice(start, end))
    drawn = scalable(drawing, session.theme, "The system's acts, as the model's tokens")
    return leap(start, "earlier", start - 1) + drawn + leap(count - end, "later", end)


def _system_text(said: str) -> str:
    title = f"{said} (The model reads the acts, and ignores these words.)" if said else ""
    return f'<p dir="auto" title="{escape(title)}">{f"<q>{escape(said)}</q>" if said else ""}</p>'


def _transcript(said: str | None) -> str:
    if said is None:
        return "<p></p>"
    return f'<p title="{escape(said)}"><small>transcript</small> <q dir="auto">{escape(said)}</q></p>'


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
    options = {
        str(sources[first]): f"Steps {sources[first] + 1}–{sources[first : first + STEPS_A_PAGE][-1] + 1}"
        for first in range(0, len(sources), STEPS_A_PAGE)
    }
    earlier, later = max(start - 1, 0), min(start + STEPS_A_PAGE, len(sources) - 1)
    return (
        button("‹", command(do="select", index=sources[earlier]), title="Earlier steps", enabled=start > 0)
        + select("Steps in view", options, str(sources[start]), command(do="show_step"))
        + button(
            "›",
            command(do="select", index=sources[later]),
            title="Later steps",
            enabled=start + STEPS_A_PAGE < len(sources),
        )
    )
