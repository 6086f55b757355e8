"""The edits of Compare, the Why panel and slides. Each names its turn and arc, so cannot land elsewhere."""

from msgspec.structs import replace

from demo.workspace.commands.table import browser_command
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
def score(session: Session, turn: int, arc: int, value: str, gesture: str | None = None) -> None:
    session.turn_at(turn)
    cnet = edits.set_score(session.history.before(gesture).dialog.turns[turn].cnet, arc, parse_score(value))
    _set_cnet(session, turn, cnet, Selection(edits.find_arc(cnet, arc)[0], arc), gesture)


@browser_command
def missing_mass(session: Session, turn: int, index: int, value: str, gesture: str | None = None) -> None:
    """The ε that no arc stands for gets this score, and the step's words share the rest."""
    _with_step(session, turn, index)
    if not 0 <= (mass := parse_score(value)) <= 1:
        raise InputError(f"a score must be from 0 to 1, not {mass:g}")
    steps = list(session.history.before(gesture).dialog.turns[turn].cnet.steps)
    words = steps[index].hypotheses
    total = sum(each.score for each in words)
    shares = (
        replace(each, score=(1 - mass) * (each.score / total if total else 1 / len(words))) for each in words
    )
    steps[index] = replace(steps[index], hypotheses=tuple(shares))
    _set_cnet(session, turn, Cnet(tuple(steps)), Selection(index), gesture)


@browser_command
def remove_hypothesis(session: Session, turn: int, arc: int) -> None:
    """Cleaning may have merged several arcs into one hypothesis, and they all go."""
    cnet, steps = session.turn_at(turn).cnet, session.trace.turns[turn].steps
    index, _ = edits.find_arc(cnet, arc)
    for each in next((each.arcs for step in steps for each in step.hypotheses if arc in each.arcs), [arc]):
        cnet = edits.remove_word(cnet, each)
    _set_cnet(session, turn, cnet, Selection(index))


browser_command(Session.undo)
browser_command(Session.redo)
browser_command(Session.reset)


def _with_step(session: Session, turn: int, index: int) -> Cnet:
    cnet = session.turn_at(turn).cnet
    if not 0 <= index < len(cnet.steps):
        raise InputError("that step is no longer in the cnet")
    return cnet


def _set_cnet(
    session: Session, turn: int, cnet: Cnet, selection: Selection, gesture: str | None = None
) -> None:
    session.edit(edits.with_cnet(session.dialog, turn, cnet), gesture)
    session.go_to(turn, selection)
