"""What the panels can ask of a session, beyond the inspector's own commands."""

import msgspec

from demo.host.surface import Command
from demo.pages.inspect.explaining.inquiry import FlipSearch, distribution, inquiry_of
from demo.workspace.session import Session
from tracker.beliefs import NONE
from tracker.dialog import edits
from tracker.errors import InputError
from tracker.explanation import find_flip
from tracker.figures.selection import Selection
from tracker.phrasing import sentence


def handle(session: Session, command: Command) -> None:
    from demo.pages.inspect import commands  # Through the list of panels, that module imports this one.

    request, inquiry = msgspec.convert(command, commands.Request), inquiry_of(session)
    if request.do == "rest":
        inquiry.forget_reruns()
        return
    session.message = ""
    try:
        match request.do:
            case "jump":
                arc = None if request.arc < 0 else request.arc
                session.go_to(request.turn, Selection(request.index, arc, request.part))
            case "margin":
                inquiry.margin = bool(request.value)
            case "rank":
                inquiry.by_removal = bool(request.value)
            case "explain_here":
                inquiry.turn = session.turn
            case "stop":
                session.explained = session.panel = None
            case "remove":
                _remove(session, request.turn, request.arc)
            case "challenger":
                inquiry.challenger = str(request.value)
            case "search":
                _search(session)
            case "apply":
                _apply(session)
            case "order":
                inquiry.order_slot = str(request.value) or None
            case _:
                commands.handle(session, command)
    except InputError as error:
        session.message = sentence(error)


def challenger(session: Session) -> str:
    """The value that a flip should make win: the user's choice, or else the likeliest to be wanted."""
    inquiry = inquiry_of(session)
    assert inquiry.belief is not None
    ranked = list(distribution(session.trace.turns[inquiry.turn].beliefs, inquiry.belief))
    goals = session.dialog.turns[inquiry.turn].goals
    gold = None if goals is None else dict(goals).get(inquiry.belief.slot, NONE)
    if inquiry.challenger in ranked:
        return str(inquiry.challenger)
    wanted = (inquiry.question(session).value, gold, ranked[1])
    return next(value for value in wanted if value is not None and value in ranked[1:])


def _remove(session: Session, turn: int, arc: int) -> None:
    """Cleaning may have merged several arcs into one hypothesis, and they all go."""
    steps = session.trace.turns[turn].steps if 0 <= turn < len(session.dialog.turns) else ()
    merged = next((each.arcs for step in steps for each in step.hypotheses if arc in each.arcs), None)
    if merged is None:
        raise InputError("that word is no longer in the cnet")
    cnet = session.dialog.turns[turn].cnet
    index, _ = edits.find_arc(cnet, arc)
    for each in merged:
        cnet = edits.remove_word(cnet, each)
    session.edit(edits.with_cnet(session.dialog, turn, cnet))
    session.go_to(turn, Selection(index))


def _search(session: Session) -> None:
    inquiry = inquiry_of(session)
    if inquiry.belief is not None:
        inquiry.challenger = challenger(session)
        model, cleaning, dialog, turn, slot, value = question = inquiry.question(session)._replace(
            value=inquiry.challenger
        )
        inquiry.flip = FlipSearch(question, find_flip(model, dialog, slot, value, turn, cleaning=cleaning))


def _apply(session: Session) -> None:
    search = inquiry_of(session).flip
    if search is None or search.found is None or not search.found.changes:
        return
    if search.found.dialog == session.dialog:  # A second click.
        return
    if search.question.dialog != session.dialog:
        raise InputError("the dialog has changed since that search; search again")
    change = search.found.changes[-1]
    session.edit(search.found.dialog)
    session.go_to(change.turn, Selection(change.step, change.arc))
