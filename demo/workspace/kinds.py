"""Each kind of work as a workspace keeps it."""

from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from demo.workspace.history import History
from demo.workspace.session import Extra, File, Session
from demo.workspace.stored import DAMAGED, Edits, Index, checked
from demo.workspace.studio import SUGGESTED, Studio, add_take
from demo.workspace.takes import Take
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.lattice import Lattice
from tracker.model.files import model_from_bytes, model_to_bytes
from tracker.speech import Listener, Recognition, read_sound

KEPT_UNDOS = 20


class Kind(NamedTuple):
    """`write` gives the `fields` of a piece, and `read` takes them.

    `add` returns the session's own piece, which is another if it had one like it already.
    """

    held: Callable[[Session], Iterable[Any]]
    fields: Any
    write: Callable[[Any], tuple[Any, ...]]
    read: Callable[..., object]
    add: Callable[[Session, Any], object]


def _versions(history: History) -> tuple[Dialog, list[Edits], list[Edits]]:
    original, past = history.original.dialog, list(history.past)[-KEPT_UNDOS:]
    done, undone = (*past, history.current), history.future[-KEPT_UNDOS:]
    return original, [Edits.of(original, each) for each in done], [Edits.of(original, it) for it in undone]


def history_of(original: Dialog, done: list[Edits], undone: list[Edits]) -> History:
    versions = [each.read(original) for each in (*done, *undone[::-1])]
    return History(checked(original)).with_versions(versions, len(done) - 1)


def _file(name: str, dialogs: list[Dialog], lattices: dict[tuple[int, int], Lattice], brought: str) -> File:
    _check(lattices.values())
    return File(name, tuple(map(checked, dialogs)), lattices, brought)


def _take(wav: bytes, name: str, language: str | None, seed: int, heard: dict[Any, Recognition]) -> Take:
    """A file does not get to name a folder on this machine."""
    _check(each.lattice for each in heard.values())
    listener = Listener(name if name in SUGGESTED else PurePath(name).name, language)
    return Take(read_sound(wav), listener, seed, heard)


def _check(lattices: Iterable[Lattice]) -> None:
    for each in lattices:
        nodes = each.node_count
        is_sound = all(0 <= it.source < it.target < nodes and 0 <= it.posterior < 2 for it in each.links)
        if not is_sound or nodes > each.arc_count + 1 or (each.times and len(each.times) < nodes):
            raise InputError(DAMAGED)


KINDS = {
    "dialog": Kind(
        lambda session: session.histories,
        tuple[Dialog, Annotated[list[Edits], Meta(min_length=1)], list[Edits]],
        _versions,
        history_of,
        lambda session, history: session.admit(history, "other version", by_name=False),
    ),
    "file": Kind(
        lambda session: session.files,
        File,
        lambda file: file._replace(lattices=dict(file.lattices)),
        _file,
        Session.add_file,
    ),
    "model": Kind(
        lambda session: session.own_models.values(),
        tuple[bytes, str],
        lambda model: (model_to_bytes(model), model.name),
        model_from_bytes,
        lambda session, model: session.own_models[session.add_model(model)],
    ),
    "take": Kind(
        lambda session: session.state(Studio).takes,
        tuple[bytes, str, str | None, Index, dict[int | None, Recognition]],
        lambda it: (it.recording.wav(), it.listener.recogniser, it.listener.language, it.seed, it.heard),
        _take,
        add_take,
    ),
    "extra": Kind(lambda session: session.extras, Extra, tuple, Extra, Session.add_extra),
}
