"""The Similar steps panel: where else in a corpus the pooled state moved as it does at the selected step."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from demo.kit import sources, work
from demo.kit.controls import button, heads, list_row, select
from demo.kit.regions import show_regions
from demo.screens.inspect.panels.why import STYLE
from demo.workspace.commands import browser_command
from demo.workspace.session import Session
from tracker.analysis import Collection, Neighbour, StepIndex, state_change
from tracker.dialog import EPSILON, Dialog
from tracker.dialog.cleaning import CleanStep
from tracker.figures.selection import selection_of, traced_step
from tracker.figures.svg import command, escape, score_label, word_label
from tracker.phrasing import counted, shortened

LISTED = 12
# Many steps share their whole context, such as every call's greeting. Each context is listed once.
_CANDIDATES = 60
_WORDS_EITHER_SIDE = 7


@dataclass
class _Search:
    """Reading a corpus takes seconds, so it waits to be asked for."""

    wanted: bool = False


def similar_panel(session: Session) -> None:
    search = session.state(_Search)
    with work.progress_area():
        collection = sources.chosen(session)
        job = work.step_index(session, collection)
        index = job.finish() if search.wanted else job.result
    search.wanted = False
    show_regions("similar", session, partial(regions, session, collection, index), STYLE)


@browser_command
def find_similar(session: Session, value: str = "") -> None:
    """`value` names the dialogs to look in, if they are others than before."""
    if value:
        sources.choose(session, value)
    session.state(_Search).wanted = True


@browser_command
def open_similar(session: Session, source: str, dialog: int, turn: int, position: int) -> None:
    if source == (collection := sources.chosen(session)).name:
        session.show(collection.dialog(dialog), turn)
        if session.turn == turn and position < len(session.turn_trace.steps):
            session.go_to(turn, selection_of(session.turn_trace, position))


def regions(session: Session, collection: Collection, index: StepIndex | None) -> dict[str, str]:
    names = {name: shortened(name, 40) for name in sources.names(session)}
    picker = select("Where to look", names, collection.name, command(do="find_similar"))
    position = traced_step(session.turn_trace, session.selection)
    if position is None:
        return {"invitation": "<p>Select a step that the model reads, to find others like it.</p>"}
    step = session.turn_trace.steps[position]
    ranked = sorted(step.hypotheses, key=lambda each: -each.score)
    words = " | ".join(word_label(each.word) for each in ranked[:3]) + " | …" * (len(ranked) > 3)
    title = f'<h2>Steps like <q dir="auto">{escape(words)}</q></h2><label>in {picker}</label>'
    if index is None:
        search = button("Find steps like this one", command(do="find_similar"), more='class="primary"')
        about = f"The model first reads its {counted(collection.size, 'dialog')}, which takes a moment."
        return {"asked": title, "invitation": f"<p>{about}</p><div>{search}</div>"}

    change = state_change(step, session.direction)
    rows: dict[str, str] = {}
    for each in index.nearest(change, _CANDIDATES):
        dialog = collection.dialog(each.dialog)
        if (each.turn, each.position) == (session.origin, position) and dialog == session.dialog:
            continue
        context = _context(session, dialog, each)
        rows.setdefault(context, _row(collection, dialog, each, context))
        if len(rows) == LISTED:
            break
    searched = f"Searched {counted(len(index.places), 'step')}"
    if index.dialogs < collection.size:
        searched += f", those of the first {index.dialogs:,} dialogs"
    titles = heads("distance", "system", "user", "rivals", "dialog")
    return {
        "asked": title,
        "alike": f"{titles}<ol data-rove>{''.join(rows.values())}</ol>",
        "foot": (
            f"<p>{searched}. Distance is between two changes of the pooled state; this step's own change has "
            f"length {np.linalg.norm(change):.2f}. Click a row to open it.</p>"
        ),
    }


def _row(collection: Collection, dialog: Dialog, found: Neighbour, context: str) -> str:
    action = command(do="open_similar", source=collection.name, **found._asdict())
    name = escape(shortened(dialog.id, 200))
    place = f'<small title="{name}"><span>{name}</span>turn {found.turn + 1}</small>'
    return list_row(f"<small>{found.distance:.2f}</small>{context}{place}", action)


def _context(session: Session, dialog: Dialog, found: Neighbour) -> str:
    """The turn's two parts with the step marked, and the step's other hypotheses."""
    turn = session.model.clean(dialog, session.model.cleaning_for(None, session.cleaning))[found.turn]
    ranked = sorted(turn.steps[found.position].hypotheses, key=lambda each: -each.score)
    rivals = " · ".join(f"{word_label(each.word)} {score_label(each.score)}" for each in ranked[1:4])
    return (
        f'<small dir="auto">{_marked(turn.system, found.position)}</small>'
        f'<span dir="auto">{_marked(turn.user, found.position - len(turn.system))}</span>'
        f'<small dir="auto">{escape(rivals)}</small>'
    )


def _marked(steps: Sequence[CleanStep], position: int) -> str:
    before, after = list[str](), list[str]()
    for index, step in enumerate(steps):
        best = max(step.hypotheses, key=lambda each: each.score)
        if index == position:
            score = f" <small>{escape(score_label(best.score))}</small>" * (best.score < 0.995)
            after.append(f"<mark>{escape(word_label(best.word))}{score}</mark>")
        elif best.word != EPSILON:
            (before if index < position < len(steps) else after).append(escape(word_label(best.word)))
    lead = _WORDS_EITHER_SIDE // 2
    return " ".join(["…"] * (len(before) > lead) + before[-lead:] + after[: 2 * _WORDS_EITHER_SIDE])
