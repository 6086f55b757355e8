"""Opening the entries that a browser or a file has kept. They are held to the same rules as any file."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Any, Literal

import msgspec
from msgspec import Struct

from demo.workspace.history import History, Version
from demo.workspace.keeping import (
    VERSION,
    VIEW,
    Keeping,
    KeptDialog,
    KeptFile,
    KeptTake,
    KeptView,
    Links,
    WorkspaceFile,
)
from demo.workspace.session import Extra, File, Session
from demo.workspace.stored import DAMAGED, NEWER, Original, cnet_of, unpack
from demo.workspace.studio import SUGGESTED, Studio
from demo.workspace.takeover import take_over
from demo.workspace.takes import Take
from demo.workspace.talk import talk_of
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.lattice import Lattice
from tracker.lattice.graph import Link
from tracker.limits import Limit
from tracker.live.dialogs import edited_dialog
from tracker.model import model_from_bytes
from tracker.phrasing import counted
from tracker.speech import Listener, Recognition, read_sound

# Packing never does much better than this on real work, and so a small entry stays a small job.
_MOST_GROWTH, _LEAST_ROOM = 60, 300_000


class _Draft(Struct):
    """An edit that the server had not yet acknowledged, as JSON from demo/kit/inspector.mjs."""

    subject: str
    original: Any
    changes: Any
    travelled: Literal["undo", "redo"] | None = None


def resume(session: Session, entries: Mapping[str, str]) -> tuple[str, bool]:
    """Adds to the session's work. Returns what the user should be told, and whether the view was found."""
    keeping, notices, found, is_in_view = session.state(Keeping), list[str](), dict[str, Any](), False
    for key, text in sorted(entries.items(), key=lambda entry: (entry[0] == VIEW, ":draft:" in entry[0])):
        version, kind, *_ = (*key.split(":"), "")
        limit = Limit(max(_MOST_GROWTH * len(text), _LEAST_ROOM), "bytes in this entry, after decompression")
        try:
            if (version, kind) == ("1", "tab"):
                notices.append(take_over(session, text))
                is_in_view = True
            elif key == VIEW:
                is_in_view = is_in_view or _view(session, unpack(text, KeptView, limit), found, notices)
            elif version == VERSION:
                found[key] = _entry(session, kind, text, partial(unpack, text, limit=limit), key, notices)
            else:
                raise InputError(NEWER if version.isdecimal() else DAMAGED)
        except (InputError, msgspec.DecodeError, RecursionError) as error:
            if key != VIEW:
                keeping.unread[key] = text
                cause = error if isinstance(error, InputError) else DAMAGED
    if unread := len(keeping.unread.keys() & entries.keys()):
        notices.insert(
            0, f"{counted(unread, 'piece')} of kept work stayed unopened, and is not lost: {cause}."
        )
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


def _entry(session: Session, kind: str, text: str, read: Any, key: str, notices: list[str]) -> Any:
    """What is here already is not added again. Only what opened unchanged keeps its key."""
    subject: object
    here: object
    if kind == "dialog":
        subject = _history(read(KeptDialog))
        here = session.admit(subject, "other version", by_name=False)
        if here.original != subject.original:
            notices.append(
                f"“{subject.current.dialog.id}” was changed twice, and the picker has both versions."
            )
    elif kind == "file":
        kept = read(KeptFile)
        lattices = {(dialog, turn): _lattice(links) for dialog, turn, links in kept.lattices}
        here = session.add_file(subject := File(kept.name, tuple(map(Original.read, kept.dialogs)), lattices))
    elif kind == "model":
        name, data = read(tuple[str, bytes])
        here = session.own_models[session.add_model(subject := model_from_bytes(data, name))]
    elif kind == "take":
        takes, subject = session.state(Studio).takes, _take(read(KeptTake))
        takes += [subject] * all(each.heard != subject.heard for each in takes)
        here = takes[-1]
    elif kind == "extra":
        here = session.add_extra(subject := read(Extra))
    elif kind == "draft":
        return _draft(session, msgspec.json.decode(text, type=_Draft))
    else:
        raise InputError(NEWER)
    if here is subject:
        session.state(Keeping).adopt(subject, key)
    return here


def _history(kept: KeptDialog) -> History:
    history = History(kept.original.read())
    if kept.present >= len(kept.versions):
        raise InputError(DAMAGED)
    return history.with_versions([each.read(history.original.dialog) for each in kept.versions], kept.present)


def _lattice(stored: Links) -> Lattice:
    links, times = stored
    nodes = links[-1][1] + 1 if links else 1
    if nodes > len(links) + 1 or not all(at < to < nodes and 0 <= share < 2 for at, to, _, share in links):
        raise InputError(DAMAGED)
    return Lattice(tuple(Link(*each) for each in links), times if times and len(times) >= nodes else None)


def _take(kept: KeptTake) -> Take:
    """A file does not get to name a folder on this machine."""
    name = kept.recogniser if kept.recogniser in SUGGESTED else PurePath(kept.recogniser).name
    heard = {level: Recognition(_lattice(links), cnet_of(steps)) for level, links, steps in kept.heard}
    return Take(read_sound(kept.wav), Listener(name, kept.language), kept.seed, heard)


def _draft(session: Session, draft: _Draft) -> History:
    history = next((each for each in session.histories if each.name == draft.subject), None)
    history = history or History(edited_dialog(draft.original, Dialog("", ()))[0])
    version = Version(*edited_dialog(draft.changes, history.original.dialog))
    session.record(history, version, None, draft.travelled)
    return history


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
