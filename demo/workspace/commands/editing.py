"""The edits of Compare, the Why panel and slides. Each names its turn and arc, so cannot land elsewhere."""

from collections.abc import Iterable
from itertools import chain, takewhile

from demo.workspace.commands.table import browser_command
from demo.workspace.history import Version
from demo.workspace.sending import retold
from demo.workspace.session import Session
from tracker.dialog import Cnet, edits
from tracker.errors import InputError, quoted
from tracker.figures.selection import Selection


def parse_score(text: str) -> float:
    """As people type one: 0.6, .6, 0,6 or 60%."""
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise InputError(
            f"{quoted(text)} is not a score; type a number from 0 to 1, or a percentage"
        ) from None


@browser_command
def score(
    session: Session,
    turn: int,
    value: str | None,
    arc: int | None = None,
    merged: tuple[int, ...] = (),
    empty_step: int | None = None,
    gesture: str | None = None,
) -> None:
    """For an ε, `empty_step` is its step, and it may have no `arc`. With no `value` a drag is taken back."""
    session.turn_at(turn)
    before = session.history.before(gesture)
    if value is None:
        session.edit(before.dialog, gesture)
        return

    def ready(version: Version) -> tuple[Cnet, list[int]]:
        cnet, arcs = version.dialog.turns[turn].cnet, [*merged] if arc is None else [arc, *merged]
        if empty_step is None or not 0 <= empty_step < len(cnet.steps):
            return cnet, arcs or [-1]
        cnet, explicit = edits.with_explicit_epsilon(cnet, empty_step)
        return cnet, [*arcs, explicit]

    cnet, arcs = ready(before)
    index, _ = edits.find_arc(cnet, arcs[0])
    past = takewhile(lambda each: each.origins == before.origins, reversed(session.history.past))
    cnet = _with_rivals_back(cnet, index, arcs, (ready(each)[0] for each in past))
    cnet = edits.set_score(cnet, arcs[0], parse_score(value), arcs)
    _set_cnet(session, turn, cnet, Selection(index, arcs[0]), gesture)


@browser_command
def remove_hypothesis(session: Session, turn: int, arc: int, merged: tuple[int, ...] = ()) -> None:
    old = session.turn_at(turn)
    cnet = edits.remove_word(old.cnet, arc, merged)
    if session.history.current.origins[turn] is None:
        session.edit(edits.with_turn(session.dialog, turn, retold(old, cnet)))
    _set_cnet(session, turn, cnet, Selection(edits.find_arc(old.cnet, arc)[0]))


browser_command(Session.undo)
browser_command(Session.redo)
browser_command(Session.reset)


def _with_rivals_back(cnet: Cnet, index: int, arcs: list[int], past: Iterable[Cnet]) -> Cnet:
    """At a score of 1 the rivals have lost their proportions, which the last version before still has."""
    words = [(each.id, each.word) for each in cnet.steps[index].hypotheses]
    for version in chain([cnet], past):
        step = version.steps[index].hypotheses if index < len(version.steps) else ()
        if [(each.id, each.word) for each in step] != words:
            break
        if any(each.score for each in step if each.id not in arcs):
            return edits.with_hypotheses(cnet, index, step)
    return cnet


def _set_cnet(
    session: Session, turn: int, cnet: Cnet, selection: Selection, gesture: str | None = None
) -> None:
    session.edit(edits.with_cnet(session.dialog, turn, cnet), gesture)
    session.go_to(turn, selection)
