"""Each kind of work as a workspace keeps it. The types only gain fields at the end."""

from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import Any, NamedTuple, Self

from msgspec import Struct

from demo.workspace.history import History
from demo.workspace.session import Extra, File, Session
from demo.workspace.stored import DAMAGED, Edits, Index, Original, Steps, cnet_of, steps_of
from demo.workspace.studio import SUGGESTED, Studio, add_take
from demo.workspace.takes import Take
from tracker.errors import InputError
from tracker.lattice import Lattice, Link
from tracker.model.files import model_from_bytes, model_to_bytes
from tracker.speech import Listener, Recognition, read_sound

KEPT_UNDOS = 20


class _Lattice(Struct, array_like=True):
    links: list[tuple[Index, Index, str, float]]
    times: tuple[float, ...] | None

    @classmethod
    def of(cls, lattice: Lattice) -> Self:
        return cls([(it.source, it.target, it.word, it.posterior) for it in lattice.links], lattice.times)

    def read(self) -> Lattice:
        links, times = self.links, self.times or ()
        nodes = links[-1][1] + 1 if links else 1
        if nodes > len(links) + 1 or not all(at < to < nodes and 0 <= p < 2 for at, to, _, p in links):
            raise InputError(DAMAGED)
        return Lattice(tuple(Link(*each) for each in links), times if len(times) >= nodes else None)


class _Dialog(Struct, array_like=True):
    original: Original
    versions: list[Edits]
    present: Index

    @classmethod
    def of(cls, history: History) -> Self:
        original, past = history.original.dialog, list(history.past)[-KEPT_UNDOS:]
        versions = (*past, history.current, *history.future[-KEPT_UNDOS:][::-1])
        return cls(Original.of(original), [Edits.of(original, each) for each in versions], len(past))

    def read(self) -> History:
        if self.present >= len(self.versions):
            raise InputError(DAMAGED)
        original = self.original.read()
        return History(original).with_versions([each.read(original) for each in self.versions], self.present)


class _File(Struct, array_like=True):
    name: str
    dialogs: list[Original]
    lattices: list[tuple[Index, Index, _Lattice]]

    @classmethod
    def of(cls, file: File) -> Self:
        lattices = [(*place, _Lattice.of(lattice)) for place, lattice in file.lattices.items()]
        return cls(file.name, list(map(Original.of, file.dialogs)), lattices)

    def read(self) -> File:
        lattices = {(dialog, turn): each.read() for dialog, turn, each in self.lattices}
        return File(self.name, tuple(map(Original.read, self.dialogs)), lattices)


class _Take(Struct, array_like=True):
    """`heard` has each noise level that was tried."""

    wav: bytes
    recogniser: str
    language: str | None
    seed: Index
    heard: list[tuple[int | None, _Lattice, Steps]]

    @classmethod
    def of(cls, take: Take) -> Self:
        heard = [(level, _Lattice.of(it.lattice), steps_of(it.cnet)) for level, it in take.heard.items()]
        return cls(take.recording.wav(), take.listener.recogniser, take.listener.language, take.seed, heard)

    def read(self) -> Take:
        """A file does not get to name a folder on this machine."""
        name = self.recogniser if self.recogniser in SUGGESTED else PurePath(self.recogniser).name
        heard = {level: Recognition(lattice.read(), cnet_of(steps)) for level, lattice, steps in self.heard}
        return Take(read_sound(self.wav), Listener(name, self.language), self.seed, heard)


class Kind(NamedTuple):
    """`add` returns the session's own piece, which is another if it had one like it already."""

    held: Callable[[Session], Iterable[Any]]
    stored: Any
    write: Callable[[Any], object]
    read: Callable[[Any], object]
    add: Callable[[Session, Any], object]


def add_kept_dialog(session: Session, history: History) -> History:
    return session.admit(history, "other version", by_name=False)


KINDS = {
    "dialog": Kind(lambda session: session.histories, _Dialog, _Dialog.of, _Dialog.read, add_kept_dialog),
    "file": Kind(lambda session: session.files, _File, _File.of, _File.read, Session.add_file),
    "model": Kind(
        lambda session: session.own_models.values(),
        tuple[str, bytes],
        lambda model: (model.name, model_to_bytes(model)),
        lambda kept: model_from_bytes(kept[1], kept[0]),
        lambda session, model: session.own_models[session.add_model(model)],
    ),
    "take": Kind(lambda session: session.state(Studio).takes, _Take, _Take.of, _Take.read, add_take),
    "extra": Kind(lambda session: session.extras, Extra, tuple, Extra._make, Session.add_extra),
}
