"""A workspace as entries for the browser to keep, named `VERSION:KIND:RANDOM`. resuming.py reads them.

An entry never changes. Work that does gets a new one, and only the one that it came from is dropped. So two
tabs cannot overwrite each other, and what could not be read stays.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import msgspec
from msgspec import Struct

from demo.workspace.history import History
from demo.workspace.kinds import KINDS
from demo.workspace.session import Session
from demo.workspace.stored import Changes, Index, pack
from demo.workspace.takes import Take
from demo.workspace.talk import KeptStage, Talk, talk_of

VERSION, MARKER = "2", "cnet-workspace"
VIEW = f"{VERSION}:view"


class KeptView(Struct, array_like=True):
    """It holds no work, so the last tab's wins. A dialog is known by its `History`'s name and wording."""

    dialog: tuple[str, str]
    changes: Changes
    turns: dict[str, Index]
    order: list[str]
    confirm_below: float
    stage: KeptStage | None


class WorkspaceFile(Struct):
    format: str
    version: int
    entries: dict[str, str]


@dataclass
class Keeping:
    """`keys` goes by each piece's id. It holds on to the piece, so that no other object gets that id."""

    keys: dict[int, tuple[object, str]] = field(default_factory=dict)
    unread: dict[str, str] = field(default_factory=dict)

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
        view = KeptView(
            (session.history.name, session.history.wording),
            Changes.of(session.snapshot(), with_turns=False),
            {each.name: each.turn for each in session.histories},
            [self.keys[id(each)][1] for each in (session.file, *session.files) if each],
            session.confirm_below,
            talk_of(session).kept() if session.has_state(Talk) else None,
        )
        return found | {VIEW: partial(pack, view)}


def workspace_file(session: Session) -> bytes:
    with session.lock:
        keeping = session.state(Keeping)
        entries = keeping.unread | {key: text() for key, text in keeping.entries(session).items()}
    return msgspec.json.encode(WorkspaceFile(MARKER, int(VERSION), entries))


def _state(piece: object) -> object:
    """Only histories and takes change."""
    return (
        piece.state if isinstance(piece, History) else (piece, isinstance(piece, Take) and len(piece.heard))
    )
