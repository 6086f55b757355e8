"""The session's dialog as a call to the system: its venues, the replies, and turns that Python has to add."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.contenders import contender, twin_name
from demo.workspace.history import Version
from demo.workspace.session import Extra, Session
from tracker.beliefs import Ontology
from tracker.conversation import Policy, Reply, Venues, read_venues
from tracker.dialog import WELCOME, Cnet, Dialog, Turn
from tracker.errors import InputError
from tracker.formats import Source
from tracker.model import Model
from tracker.model.catalog import one_best_twins
from tracker.phrasing import sentence

VENUES = "venues"
# As in tracker/live/js/conversation/call.mjs.
TURNS_SHOWN = 40
_SOURCE = "A call to the system."


class Town(NamedTuple):
    venues: Venues
    notes: tuple[str, ...]


def is_call(dialog: Dialog) -> bool:
    return dialog.source == _SOURCE


def blank_call(session: Session) -> Dialog:
    return Dialog(session.unused_name("Call"), (Turn(Cnet(), WELCOME),), _SOURCE)


@dataclass
class _Aside:
    dialog: Dialog | None = None
    turn: int = 0


def begin(session: Session) -> None:
    """The latest call takes the place of the dialog in view."""
    aside = session.state(_Aside)
    aside.dialog, aside.turn = session.original, session.turn
    session.show(next(filter(is_call, session.recent), None) or blank_call(session))


def end(session: Session) -> None:
    """If nothing was said in it, that dialog is back."""
    aside = session.state(_Aside)
    dialog, aside.dialog = aside.dialog, None
    if dialog and is_call(session.original) and not any(turn.cnet.steps for turn in session.dialog.turns):
        session.show(dialog, aside.turn)


def use_venues(session: Session, name: str, data: bytes) -> None:
    """The last that were given are in use. A refused file changes nothing."""
    read_venues(Source(name, data), session.model.ontology)
    session.extras.remove(extra := session.add_extra(Extra(VENUES, name, data)))
    session.extras.append(extra)


def town_of(session: Session) -> Town:
    return _town(
        next((each for each in reversed(session.extras) if each.kind == VENUES), None), session.trained
    )


@lru_cache(maxsize=8)
def _town(given: Extra | None, model: Model) -> Town:
    ontology: Ontology = model.ontology
    try:
        venues = read_venues(Source(given.name, given.data), ontology) if given else Venues.of(None, ontology)
        return Town(venues, venues.notes)
    except InputError as error:
        return Town(Venues.of(None, ontology), (f"These venues do not fit this model. {sentence(error)}",))


def policy_of(session: Session) -> Policy:
    return Policy.of(session.model.ontology, town_of(session).venues, session.confirm_below)


def one_best_twin(name: str) -> Model | None:
    twins = one_best_twins(name)
    return resources.shared_model(twins[1]) if twins and twins[1] != name else None


def add_turn(session: Session, cnet: Cnet, transcript: str | None = None) -> None:
    """After the system's reply. Asking to start again begins a new call."""
    (dialog, origins), policy, heard = session.history.current, policy_of(session), _heard(session.dialog)
    reply = policy.reply(heard, session.trace.beliefs[: len(heard)])
    turn = Turn(cnet, reply.dialog_acts, reply.text, transcript)
    if len(heard) < len(dialog.turns) and (waiting := dialog.turns[-1]).acts not in ((), turn.acts):
        turn = Turn(cnet, waiting.acts, waiting.system_text, transcript)
    turns = (*heard, turn)
    session.record(session.history, Version(replace(dialog, turns=turns), (*origins[: len(heard)], None)))
    session.go_to(len(heard))
    if policy.reply(turns, session.trace.beliefs).does("welcomemsg"):
        session.show(blank_call(session))


def replies(session: Session) -> dict[str, Any]:
    """For a browser that cannot run the model, in the shape that call.mjs gives them."""
    policy, turns, rival = policy_of(session), _heard(session.dialog), contender(session, twin_name(session))
    both = session.trace.beliefs, rival.model.track(session.dialog, cleaning=rival.cleaning)
    found = []
    for end in range(1, len(turns) + 1)[-TURNS_SHOWN:]:
        own, other = (policy.reply(turns[:end], beliefs[:end]) for beliefs in both)
        differs = rival.cleaning.best_path_only and own.dialog_acts != other.dialog_acts
        found.append({"own": reply_data(own), "oneBest": reply_data(other) if differs else None})
    return {"turns": len(turns), "replies": found}


def reply_data(reply: Reply) -> dict[str, Any]:
    acts = [{"name": act.name, "slots": act.slots} for act in reply.dialog_acts]
    return {"acts": acts, "text": reply.text, "reason": reply.reason}


def _heard(dialog: Dialog) -> Sequence[Turn]:
    """A last turn with no words is the one that the caller is about to fill."""
    return dialog.turns if dialog.turns[-1].cnet.steps else dialog.turns[:-1]
