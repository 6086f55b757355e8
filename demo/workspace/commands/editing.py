"""Edits. Each names its turn and arc, so it cannot land elsewhere."""

from msgspec.structs import replace

from demo.workspace.commands.table import browser_command
from demo.workspace.session import Session
from tracker.dialog import EPSILON, Cnet, Turn, edits
from tracker.dialog.acts import parse_acts
from tracker.errors import InputError, quoted
from tracker.figures.selection import Selection
from tracker.formats.core.notation import parse_cnet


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
def word(session: Session, turn: int, arc: int, value: str) -> None:
    cnet = edits.set_word(session.turn_at(turn).cnet, arc, value)
    _set_cnet(session, turn, cnet, Selection(edits.find_arc(cnet, arc)[0], arc))


@browser_command
def add_word(session: Session, turn: int, index: int, value: str) -> None:
    if value:
        cnet = edits.add_word(_with_step(session, turn, index), index, value)
        _set_cnet(session, turn, cnet, Selection(index, cnet.steps[index].hypotheses[-1].id))


@browser_command
def remove_word(session: Session, turn: int, arc: int) -> None:
    cnet = session.turn_at(turn).cnet
    _set_near(session, turn, edits.remove_word(cnet, arc), edits.find_arc(cnet, arc)[0])


@browser_command
def remove_hypothesis(session: Session, turn: int, arc: int) -> None:
    """Cleaning may have merged several arcs into one hypothesis, and they all go."""
    cnet, steps = session.turn_at(turn).cnet, session.trace.turns[turn].steps
    index, _ = edits.find_arc(cnet, arc)
    for each in next((each.arcs for step in steps for each in step.hypotheses if arc in each.arcs), [arc]):
        cnet = edits.remove_word(cnet, each)
    _set_cnet(session, turn, cnet, Selection(index))


@browser_command
def add_step(session: Session, turn: int, index: int) -> None:
    _set_near(session, turn, edits.insert_step(session.turn_at(turn).cnet, index, EPSILON), index)


@browser_command
def remove_step(session: Session, turn: int, index: int) -> None:
    _set_near(session, turn, edits.remove_step(_with_step(session, turn, index), index), index)


@browser_command
def utterance(session: Session, turn: int, value: str) -> None:
    """The old transcript and labels were about other words, so they go."""
    if value:
        old = session.turn_at(turn)
        session.edit(
            edits.with_turn(session.dialog, turn, Turn(parse_cnet(value), old.acts, old.system_text))
        )
        session.go_to(turn)


@browser_command
def acts(session: Session, turn: int, value: str) -> None:
    old = session.turn_at(turn)
    if (typed := parse_acts(value)) != old.acts:
        session.edit(edits.with_turn(session.dialog, turn, replace(old, acts=typed, system_text="")))


@browser_command
def system_words(session: Session, turn: int, value: str) -> None:
    """The old acts were those of other words, so they go."""
    old = session.turn_at(turn)
    if value != old.system_text:
        session.edit(edits.with_turn(session.dialog, turn, replace(old, acts=(), system_text=value)))


@browser_command
def add_turn(session: Session) -> None:
    session.add_turn(Turn(Cnet()), session.turn + 1)


@browser_command
def remove_turn(session: Session, turn: int) -> None:
    session.turn_at(turn)
    session.remove_turn(turn)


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


def _set_near(session: Session, turn: int, cnet: Cnet, index: int) -> None:
    _set_cnet(session, turn, cnet, Selection(min(index, len(cnet.steps) - 1)))
