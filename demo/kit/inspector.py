"""The inspector in the app. The browser says what it holds, and is sent only what it lacks."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from demo.host.inbox import show_commanding
from demo.workspace import calls, resources
from demo.workspace.mirror import mirror_of, pointing_of
from demo.workspace.session import Session
from demo.workspace.studio import listener_note
from tracker.live.bundle import script, style
from tracker.live.contents import fits_a_browser, view_contents
from tracker.live.dialogs import dialog_data, versions_data
from tracker.live.recording import SHEETS_AT_ONCE, Recording
from tracker.model import Model, shipped_models

_SCRIPT = Path(__file__).with_suffix(".mjs")
_SERVED = 3


def is_private(session: Session) -> bool:
    """Whether the model is a file of the server's own, whose weights its visitors must never get."""
    source = resources.model_sources().get(session.model_name)
    return source is not None and source not in shipped_models() and session.is_shared


def show_inspector(
    key: str,
    session: Session,
    height: str,
    marks: Callable[[], dict[str, Any]] = dict,
    *,
    is_call: bool = False,
) -> None:
    """The session's dialog, to edit. Call it in a fragment that ends with `write_address`."""

    def data() -> dict[str, Any]:
        found = _delivery(key, session, session.model, is_call=is_call)
        own: dict[str, Any] = {"message": session.message}
        if "recording" in found and is_call:
            own["replies"] = calls.replies(session)
        elif "recording" in found:
            end = session.turn + 1
            move = calls.policy_of(session).reply(session.dialog.turns[:end], session.trace.beliefs[:end])
            own["nextMove"] = calls.reply_data(move)
        return found | {"marks": marks() | own, "host": "app", "isCall": is_call, "height": height}

    show_commanding(key, session, data, script(_SCRIPT), style())


def show_call(key: str, session: Session, height: str, *, is_brief: bool = False) -> None:
    """The same, as a chat with the system. A brief one has no room for notes."""

    def marks() -> dict[str, Any]:
        return {
            "listener": listener_note(session),
            "notes": calls.town_of(session).notes,
            "isBrief": is_brief,
        }

    show_inspector(key, session, height, marks, is_call=True)


def show_player(key: str, session: Session, model: Model, height: str) -> None:
    """The session's dialog under `model`, for a slide. It only plays, and the slides keep their keys."""

    def data() -> dict[str, Any]:
        cleaning = model.cleaning_for(None, session.cleaning)
        member = session.member if model is session.model else 0
        pointing = {"cleaning": cleaning, "member": member, "interventions": model.interventions}
        own = {"pointing": pointing, "pointed": str(pointing), "host": "slides", "height": height}
        return _delivery(key, session, model) | own

    show_commanding(key, session, data, script(_SCRIPT), style())


def turn_in_view(key: str, session: Session) -> int:
    """A player's."""
    return mirror_of(session, key).held.sheet[0]


def _delivery(key: str, session: Session, model: Model, *, is_call: bool = False) -> dict[str, Any]:
    mirror, history, pointing = mirror_of(session, key), session.history, pointing_of(session)
    cleaning, held = model.cleaning_for(None, session.cleaning), mirror.held
    member = session.member if model is session.model else 0
    runs = not is_private(session) and fits_a_browser(session.dialog, model, beside_python=True)
    mirror.served = [history, *(each for each in mirror.served if each is not history)][:_SERVED]
    data: dict[str, Any] = {
        "view": key,
        "held": held,
        "model": mirror.model.name_for((model.members, model.cleaning, runs, calls.town_of(session))),
        "subject": history.name,
        "versions": mirror.versions.name_for(history.state),
        "pointed": mirror.pointing.name_for(pointing),
        "pointing": pointing,
    }
    if held.model != data["model"]:
        twin, policy = calls.one_best_twin(session.model_name) if is_call else None, calls.policy_of(session)
        data["contents"] = view_contents(
            model, cleaning, member, with_weights=runs, policy=policy, one_best=twin
        )
    if held.subject != history.name:
        data |= {
            "original": dialog_data(session.original),
            "isExample": session.original in resources.examples(),
        }
    if (held.subject, held.versions) != (history.name, data["versions"]):
        versions = versions_data(session.original, (*history.past, history.current, *history.future[::-1]))
        data["history"] = versions | {"present": len(history.past)}
    if not runs:
        trace, unedited = session.trace, (session.baseline, history.current.origins)
        if model is not session.model:
            trace = model.trace(session.dialog, cleaning=cleaning)
        is_changed = session.is_changed and model is session.model
        recording = Recording(trace, unedited if is_changed else None)
        data["recording"] = recording.data(
            held.sheet if held.subject == history.name else (session.turn, 0), SHEETS_AT_ONCE
        )
    return data
