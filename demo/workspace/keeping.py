"""A workspace as entries for a browser or a file to keep, named `VERSION:KIND:RANDOM`.

An entry never changes. Work that does gets a new one, and only the one that it came from is dropped. So two
tabs cannot overwrite each other, and what could not be read stays.
"""

import codecs
import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from demo.workspace import resources
from demo.workspace.contenders import contender_names
from demo.workspace.history import History, Version
from demo.workspace.kinds import KINDS
from demo.workspace.older import take_over
from demo.workspace.session import File, Session
from demo.workspace.stored import DAMAGED, NEWER, Index, pack, unpack
from demo.workspace.takes import Take
from demo.workspace.talk import KeptStage, Talk, talk_of
from demo.workspace.view import View
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.live.dialogs import edited_dialog
from tracker.phrasing import counted

VERSION = "2"
VIEW = f"{VERSION}:view"


class _KeptView(Struct, array_like=True):
    """It holds no work, so the last tab's wins. A dialog is known by its `History`'s name and wording."""

    dialog: tuple[str, str]
    view: View
    turns: dict[str, Index]
    order: list[str]
    confirm_below: Annotated[float, Meta(ge=0, le=1)]
    rival: str
    stage: KeptStage | None
    asked_for: tuple[str, str] = ("", "")


class _WorkspaceFile(Struct):
    """As demo/host/keeper.mjs writes it."""

    version: int
    entries: dict[str, str]


@dataclass
class Keeping:
    """`keys` goes by each piece's id. It holds on to the piece, so that no other object gets that id."""

    keys: dict[int, tuple[object, str]] = field(default_factory=dict)
    unread: set[str] = field(default_factory=set)

    def adopt(self, piece: object, key: str) -> None:
        self.keys[id(piece)] = _state(piece), key

    def entries(self, session: Session) -> dict[str, Callable[[], str]]:
        """Nothing is packed until it is asked for, so an edit costs the same with any amount of work."""
        before, self.keys, found = self.keys, {}, dict[str, Callable[[], str]]()
        for name, kind in KINDS.items():
            for piece in kind.held(session):
                state, key = before.get(id(piece), (None, ""))
                key = key if state == _state(piece) else f"{VERSION}:{name}:{secrets.token_hex(8)}"
                self.adopt(piece, key)
                found[key] = partial(lambda write, piece: pack(write(piece)), kind.write, piece)
        view = _KeptView(
            (session.history.name, session.history.wording),
            session.snapshot().on(),
            {each.name: each.turn for each in session.histories},
            [self.keys[id(each)][1] for each in (session.file, *session.files) if each],
            session.confirm_below,
            session.rival,
            talk_of(session).kept() if session.has_state(Talk) else None,
            resources.asked_for(),
        )
        return found | {VIEW: partial(pack, view)}


def _state(piece: object) -> object:
    """Only histories and takes change."""
    if isinstance(piece, History):
        return piece.state
    return piece, isinstance(piece, Take) and len(piece.heard)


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


def resume(session: Session, entries: Mapping[str, str], keeping: Keeping) -> tuple[str, bool]:
    """Adds to the session's work. Returns what the user should be told, and whether the view was found."""
    notices, found, is_in_view = list[str](), dict[str, Any](), False
    for key, text in sorted(entries.items(), key=lambda entry: (":draft:" in entry[0], entry[0] == VIEW)):
        version, name, *_ = (*key.split(":"), "")
        try:
            if (version, name) == ("1", "tab"):
                notices.append(take_over(session, text))
                is_in_view = True
            elif key == VIEW:
                is_in_view = is_in_view or _view(session, unpack(text, _KeptView), found, notices)
            elif (version, name) == (VERSION, "draft"):
                msgspec.json.decode(text, type=_Draft).apply(session)
            elif version == VERSION and (kind := KINDS.get(name)):
                found[key] = here = kind.add(session, piece := kind.read(*unpack(text, kind.fields)))
                if here is piece:  # Only what opened unchanged keeps its key.
                    keeping.adopt(piece, key)
                elif isinstance(piece, History) and found[key].original != piece.original:
                    title = piece.current.dialog.id
                    notices.append(f"“{title}” was changed twice, and the picker has both versions.")
            else:
                raise InputError(NEWER if version.isdecimal() else DAMAGED)
        except (InputError, msgspec.DecodeError, RecursionError) as error:
            if key != VIEW:
                keeping.unread.add(key)
                cause = error if isinstance(error, InputError) else DAMAGED
    if unread := len(keeping.unread):
        notices[:0] = [f"{counted(unread, 'piece')} of kept work stayed unopened, and is not lost: {cause}."]
    return " ".join([each for each in notices if each][:3]), is_in_view


def is_workspace(data: bytes) -> bool:
    return bool(re.search(rb'"format"\s*:\s*"cnet-workspace"', data[:100] + data[-100:]))


def open_workspace(session: Session, data: bytes) -> str:
    """Its entries get new keys, since this browser may hold others of the same."""
    try:
        file = msgspec.json.decode(data.removeprefix(codecs.BOM_UTF8), type=_WorkspaceFile)
    except (msgspec.DecodeError, RecursionError):
        raise InputError(DAMAGED) from None
    if file.version > int(VERSION):
        raise InputError(NEWER)
    return resume(session, file.entries, Keeping())[0] or "The workspace is open, beside your own work."


def _view(session: Session, kept: _KeptView, found: Mapping[str, Any], notices: list[str]) -> bool:
    """A model or rival that the command newly names wins over the kept one."""
    new_model, new_rival = (
        now not in ("", then) for now, then in zip(resources.asked_for(), kept.asked_for, strict=True)
    )
    session.arrange(kept.turns, [found[key] for key in kept.order if isinstance(found.get(key), File)])
    session.confirm_below = kept.confirm_below
    name, wording = kept.dialog
    alike = [each for each in session.histories if each.name == name or each.wording == wording]
    if history := max(alike, key=lambda each: (each.wording == wording, each.name == name), default=None):
        view = session.snapshot() if new_model else kept.view
        # A model of another domain has a first example of its own.
        if history.is_touched or not (new_model and history.original.dialog in resources.examples()):
            notices.append(session.restore(view.on(history.original.dialog, history.current)))
    if kept.rival in contender_names(session) and not new_rival:
        session.rival = kept.rival
    if kept.stage:
        with suppress(InputError):
            talk_of(session).resume(kept.stage)
    return history is not None
