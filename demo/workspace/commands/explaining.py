"""Asking about one belief."""

from demo.workspace.commands.table import browser_command
from demo.workspace.inquiry import WHY_PANEL, FlipSearch, challenger, inquiry_of
from demo.workspace.session import Session
from tracker.errors import InputError
from tracker.explanation import find_flip
from tracker.figures.selection import Belief, Selection


@browser_command
def explain(session: Session, slot: str, value: str | None = None) -> None:
    belief = Belief(slot, value)
    if belief != session.explained and belief.is_in(session.model.ontology):
        session.explained, session.panel = belief, WHY_PANEL
    else:
        session.explained, session.panel = None, None if session.panel == WHY_PANEL else session.panel


@browser_command
def explain_here(session: Session) -> None:
    inquiry_of(session).turn = session.turn


@browser_command
def stop_explaining(session: Session) -> None:
    session.explained = session.panel = None


@browser_command
def margin(session: Session, value: bool) -> None:
    inquiry_of(session).margin = value


@browser_command
def rank_by_removal(session: Session, value: bool) -> None:
    inquiry_of(session).by_removal = value


@browser_command
def choose_challenger(session: Session, value: str) -> None:
    inquiry_of(session).challenger = value


@browser_command
def search_flip(session: Session) -> None:
    inquiry = inquiry_of(session)
    if inquiry.belief is not None:
        inquiry.challenger = challenger(session)
        model, cleaning, dialog, turn, slot, value = question = inquiry.question(session)._replace(
            value=inquiry.challenger
        )
        inquiry.flip = FlipSearch(question, find_flip(model, dialog, slot, value, turn, cleaning=cleaning))


@browser_command
def apply_flip(session: Session) -> None:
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


@browser_command
def rerun_stale(session: Session) -> None:
    inquiry_of(session).forget_reruns()
