"""What the inspector tells Python: results and not moves, so a late or repeated message does no harm."""

from typing import Any, Literal

import msgspec

from demo.workspace.commands.table import browser_command
from demo.workspace.history import Version
from demo.workspace.mirror import Held, Pointing, mirror_of, point, pointing_of
from demo.workspace.session import Session
from tracker.errors import InputError
from tracker.live.dialogs import edited_dialog


@browser_command
def edited(
    session: Session,
    view: str,
    subject: str,
    changes: Any,
    travelled: Literal["undo", "redo"] | None = None,
    gesture: str | None = None,
) -> None:
    """If it is refused, the browser is sent the versions that Python has."""
    mirror = mirror_of(session, view)
    history = next((each for each in (*session.histories, *mirror.served) if each.name == subject), None)
    if history is None:
        raise InputError("that edit was to a dialog that is no longer here")
    was_known, mirror.versions.known = mirror.versions.known == history.state, None
    was_pointing = mirror.pointing.known == pointing_of(session)
    version = Version(*edited_dialog(changes, history.original.dialog))
    session.record(history, version, gesture, travelled)
    if was_known:
        mirror.versions.known = history.state
    if was_pointing:
        mirror.pointing.known = pointing_of(session)


@browser_command
def pointed(session: Session, view: str, subject: str, changes: dict[str, Any]) -> None:
    """Only what the browser changed, so that it undoes nothing that changed here meanwhile."""
    mirror, before = mirror_of(session, view), pointing_of(session)
    if subject == session.history.name:
        point(session, msgspec.convert(msgspec.to_builtins(before) | changes, Pointing))
        if mirror.pointing.known == before:
            mirror.pointing.known = pointing_of(session)


@browser_command
def holding(session: Session, view: str, held: Held) -> None:
    mirror_of(session, view).held = held
