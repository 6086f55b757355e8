"""A workspace as entries for the browser to keep, named `VERSION:KIND:RANDOM`. resuming.py reads them.

An entry never changes. Work that does gets a new one, and only the one that it came from is dropped. So two
tabs cannot overwrite each other, and what could not be read stays.
"""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

import msgspec
from msgspec import Struct

from demo.workspace.history import History
from demo.workspace.session import File, Session
from demo.workspace.stored import Changes, Edits, Index, Original, Steps, pack, steps_of
from demo.workspace.studio import Studio
from demo.workspace.takes import Take
from demo.workspace.talk import KeptStage, Talk, talk_of
from tracker.lattice import Lattice
from tracker.model.files import model_to_bytes

VERSION, MARKER = "2", "cnet-workspace"
VIEW = f"{VERSION}:view"
KEPT_UNDOS = 20

# The types of the entries, which only gain fields at the end. A model and an extra are a name and bytes.
Links = tuple[list[tuple[Index, Index, str, float]], tuple[float, ...] | None]  # and each node's time


class KeptDialog(Struct, array_like=True):
    original: Original
    versions: list[Edits]
    present: Index


class KeptFile(Struct, array_like=True):
    name: str
    dialogs: list[Original]
    lattices: list[tuple[Index, Index, Links]]


class KeptTake(Struct, array_like=True):
    """`heard` has each noise level that was tried."""

    wav: bytes
    recogniser: str
    language: str | None
    seed: Index
    heard: list[tuple[int | None, Links, Steps]]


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
    """`keys` holds on to each subject, so that no other object gets its id."""

    keys: dict[object, tuple[object, str]] = field(default_factory=dict)
    unread: dict[str, str] = field(default_factory=dict)

    def adopt(self, subject: object, key: str) -> None:
        self.keys.setdefault(_state(subject), (_held(subject), key))

    def entries(self, session: Session) -> dict[str, Callable[[], str]]:
        """Nothing is packed until it is asked for, so an edit costs the same with any amount of work."""
        before, self.keys, found = self.keys, {}, {}
        for kind, subject, stored in _subjects(session):
            state = _state(subject)
            self.keys[state] = before.get(state) or (
                _held(subject),
                f"{VERSION}:{kind}:{secrets.token_hex(8)}",
            )
            found[self.keys[state][1]] = partial(_packed, stored, subject)
        order = [self.keys[_state(each)][1] for each in filter(None, (session.file, *session.files))]
        view = KeptView(
            (session.history.name, session.history.wording),
            Changes.of(session.snapshot(), with_turns=False),
            {each.name: each.turn for each in session.histories},
            order,
            session.confirm_below,
            talk_of(session).kept() if session.has_state(Talk) else None,
        )
        return found | {VIEW: partial(pack, view)}


def workspace_file(session: Session) -> bytes:
    with session.lock:
        keeping = session.state(Keeping)
        entries = keeping.unread | {key: text() for key, text in keeping.entries(session).items()}
    return msgspec.json.encode(WorkspaceFile(MARKER, int(VERSION), entries))


def _subjects(session: Session) -> Iterator[tuple[str, object, Callable[..., object]]]:
    yield from (("dialog", each, _dialog) for each in session.histories)
    yield from (("file", each, _file) for each in session.files)
    yield from (
        ("model", each, lambda it: (it.name, model_to_bytes(it))) for each in session.own_models.values()
    )
    yield from (("take", each, _take) for each in session.state(Studio).takes)
    yield from (("extra", each, lambda it: it) for each in session.extras)


def _held(subject: object) -> object:
    return (subject, subject.current) if isinstance(subject, History) else subject


def _state(subject: object) -> object:
    if isinstance(subject, History):
        return id(subject), id(subject.current), len(subject.past), len(subject.future)
    return id(subject), isinstance(subject, Take) and len(subject.heard)


def _packed(stored: Callable[..., object], subject: object) -> str:
    return pack(stored(subject))


def _dialog(history: History) -> KeptDialog:
    original, past = history.original.dialog, list(history.past)[-KEPT_UNDOS:]
    versions = (*past, history.current, *history.future[-KEPT_UNDOS:][::-1])
    return KeptDialog(Original.of(original), [Edits.of(original, each) for each in versions], len(past))


def _file(file: File) -> KeptFile:
    lattices = [(*place, _links(lattice)) for place, lattice in file.lattices.items()]
    return KeptFile(file.name, list(map(Original.of, file.dialogs)), lattices)


def _take(take: Take) -> KeptTake:
    heard = [(level, _links(each.lattice), steps_of(each.cnet)) for level, each in take.heard.items()]
    return KeptTake(take.recording.wav(), take.listener.recogniser, take.listener.language, take.seed, heard)


def _links(lattice: Lattice) -> Links:
    return [(each.source, each.target, each.word, each.posterior) for each in lattice.links], lattice.times
