"""Opening the entries that a browser or a file has kept. They are held to the same rules as any file."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from demo.workspace.history import History, Version
from demo.workspace.keeping import VERSION, VIEW, Keeping, KeptView, WorkspaceFile
from demo.workspace.kinds import KINDS
from demo.workspace.session import File, Session
from demo.workspace.stored import DAMAGED, NEWER, unpack
from demo.workspace.takeover import take_over
from demo.workspace.talk import talk_of
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.limits import Limit
from tracker.live.dialogs import edited_dialog
from tracker.phrasing import counted

# Packing never does much better than this on real work, and so a small entry stays a small job.
_MOST_GROWTH, _LEAST_ROOM = 60, 300_000


class _Draft(Struct):
    """What the server had not yet acknowledged: the `text` of the talk `subject`, or a dialog's edit."""

    subject: str
    text: str | None = None
    original: Any = None
    changes: Any = None
    travelled: Literal["undo", "redo"] | None = None

    def apply(self, session: Session) -> None:
        if self.text is not None:
            talk_of(session).go_on_writing(self.subject, self.text)
            return
        history = next((each for each in session.histories if each.name == self.subject), None)
        history = history or History(edited_dialog(self.original, Dialog("", ()))[0])
        version = Version(*edited_dialog(self.changes, history.original.dialog))
        session.record(history, version, None, self.travelled)


def resume(session: Session, entries: Mapping[str, str]) -> tuple[str, bool]:
    """Adds to the session's work. Returns what the user should be told, and whether the view was found."""
    keeping, notices, found, is_in_view = session.state(Keeping), list[str](), dict[str, Any](), False
    for key, text in sorted(entries.items(), key=lambda entry: (":draft:" in entry[0], entry[0] == VIEW)):
        version, name, *_ = (*key.split(":"), "")
        limit = Limit(max(_MOST_GROWTH * len(text), _LEAST_ROOM), "bytes in this entry, after decompression")
        try:
            if (version, name) == ("1", "tab"):
                notices.append(take_over(session, text))
                is_in_view = True
            elif key == VIEW:
                is_in_view = is_in_view or _view(session, unpack(text, KeptView, limit), found, notices)
            elif (version, name) == (VERSION, "draft"):
                msgspec.json.decode(text, type=_Draft).apply(session)
            elif version == VERSION and (kind := KINDS.get(name)):
                found[key] = here = kind.add(session, piece := kind.read(unpack(text, kind.stored, limit)))
                if here is piece:  # Only what opened unchanged keeps its key.
                    keeping.adopt(piece, key)
                elif isinstance(piece, History) and found[key].original != piece.original:
                    title = piece.current.dialog.id
                    notices.append(f"“{title}” was changed twice, and the picker has both versions.")
            else:
                raise InputError(NEWER if version.isdecimal() else DAMAGED)
        except (InputError, msgspec.DecodeError, RecursionError) as error:
            if key != VIEW:
                keeping.unread[key], cause = text, error if isinstance(error, InputError) else DAMAGED
    if unread := len(keeping.unread.keys() & entries.keys()):
        notices[:0] = [f"{counted(unread, 'piece')} of kept work stayed unopened, and is not lost: {cause}."]
    return " ".join([each for each in notices if each][:3]), is_in_view


def open_workspace(session: Session, data: bytes) -> str:
    """Its entries get new keys, since this browser may hold others of the same."""
    try:
        file = msgspec.json.decode(data, type=WorkspaceFile)
    except (msgspec.DecodeError, RecursionError):
        raise InputError(DAMAGED) from None
    if file.version > int(VERSION):
        raise InputError(NEWER)
    keeping = session.state(Keeping)
    own = dict(keeping.keys), dict(keeping.unread)
    notice, _ = resume(session, file.entries)
    keeping.keys, keeping.unread = own
    return notice or "The workspace is open, beside your own work."


def _view(session: Session, kept: KeptView, found: Mapping[str, Any], notices: list[str]) -> bool:
    session.arrange(kept.turns, [found[key] for key in kept.order if isinstance(found.get(key), File)])
    session.confirm_below = kept.confirm_below if 0 <= kept.confirm_below <= 1 else session.confirm_below
    name, wording = kept.dialog
    alike = [each for each in session.histories if each.name == name or each.wording == wording]
    if history := max(alike, key=lambda each: (each.wording == wording, each.name == name), default=None):
        notices.append(session.restore(kept.changes.read(history.original.dialog, history.current)))
    if kept.stage:
        with suppress(InputError):
            talk_of(session).resume(kept.stage)
    return history is not None
