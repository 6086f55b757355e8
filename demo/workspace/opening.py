"""What uploading, pasting and changing an option do to a session. Nothing here draws."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from demo.workspace.desk import Desk, Opened
from demo.workspace.session import Session
from demo.workspace.studio import add_recording, current_hearing
from demo.workspace.summary import errors_sentence, total_errors, unknown_sentence, unknown_share, word_masses
from tracker.dialog import Cnet
from tracker.errors import InputError
from tracker.formats import Source, audio
from tracker.formats.core.contract import at
from tracker.lattice import Lattice
from tracker.model import model_from_bytes
from tracker.phrasing import sentence

PASTED = "Pasted text"
EDITS_LEFT = "Your edits stay with the earlier reading, which is now at the end of the list of dialogs."


@dataclass
class Opening:
    """A visitor's desk, and what the last action has to say."""

    desk: Desk = field(default_factory=Desk)
    error: str = ""
    notice: str = ""

    def give_up(self) -> None:
        """Forget the files that could not be read."""
        self.desk.failed, self.error = None, ""


def opening_of(session: Session) -> Opening:
    return session.state(Opening)


def source_lattice(session: Session) -> Lattice | None:
    """The lattice that the current turn's cnet was made from, if it came from a file of lattices."""
    opened = opening_of(session).desk.holding(session.original)
    if opened is None or session.origin is None:
        return None
    return opened.reading.lattices.get((session.original.id, session.origin))


def upload(session: Session, files: Sequence[tuple[str, bytes]]) -> None:
    """Names and contents: cnets and their companions, a model, recordings of next turns."""
    with _reporting(session) as opening:
        sources = [Source(name, data) for name, data in files]
        models = [model_from_bytes(source.data, source.name) for source in sources if _is_model(source)]
        sounds = list(filter(audio.recognises, sources))
        if others := [source for source in sources if not _is_model(source) and source not in sounds]:
            before, waiting = opening.desk.opened, [each for _, each in opening.desk.waiting]
            if opened := opening.desk.add(others):
                _show(session, opened, before)
                if earlier := [each.name for _, each in opened.files.options.companions() if each in waiting]:
                    opening.notice = f"{opened.name} is read with {', '.join(earlier)}, added just before it."
        for source in sounds:
            with at(source.name):
                add_recording(session, source.data)
        for model in models:
            session.use_own_model(model)
            opening.notice = f"The model is now {session.model_name}."


def paste(session: Session, text: str) -> None:
    if text.strip():
        upload(session, [(PASTED, text.encode(errors="replace"))])
    else:
        opening_of(session).error = "There is no text to read."


def change(session: Session, **options: Any) -> None:
    _read_again(session, lambda desk: desk.change(**options))


def attach(session: Session) -> None:
    _read_again(session, Desk.attach)


def remove(session: Session, companion: Source) -> None:
    _read_again(session, lambda desk: desk.remove(companion))


def _read_again(session: Session, read: Callable[[Desk], Opened]) -> None:
    with _reporting(session) as opening:
        before = opening.desk.opened
        _show(session, read(opening.desk), before)


@contextmanager
def _reporting(session: Session) -> Iterator[Opening]:
    opening = opening_of(session)
    opening.error = opening.notice = ""
    with session.acting():
        try:
            yield opening
        except InputError as error:
            # Most messages start with a file's name, which keeps its case.
            opening.error = str(error)[:1] + sentence(error)[1:]


def _show(session: Session, opened: Opened, before: Opened | None) -> None:
    """When the same files are read another way, the dialog and turn in view stay in view."""
    ids = [dialog.id for dialog in opened.reading.dialogs]
    earlier = before.reading.dialogs if before and before.files.main == opened.files.main else ()
    stays = earlier and session.original.id in ids
    index, turn = (ids.index(session.original.id), session.turn) if stays else (0, 0)
    session.open(opened.reading.dialogs, "" if ids == [opened.name] else opened.name, index, turn, earlier)
    edited = [each for each in session.recent if session.edited(each) != each]
    if any(each in earlier and each not in opened.reading.dialogs for each in edited):
        opening_of(session).notice = EDITS_LEFT


def _is_model(source: Source) -> bool:
    """A safetensors file starts with the length of its JSON header, in eight bytes."""
    return source.data[4:9] == b"\0\0\0\0{" or source.name.lower().endswith(".safetensors")


def dialog_notes(session: Session) -> Iterator[str]:
    is_own = opening_of(session).desk.holding(session.original) is not None
    if is_own and (share := unknown_share(word_masses([session.dialog]), session.model)) >= 0.01:
        yield unknown_sentence(share, "this dialog's")
    if (errors := total_errors([session.dialog])).words:
        yield errors_sentence(errors, "this dialog")


def turn_lattice(session: Session) -> tuple[Lattice, Cnet] | None:
    """The lattice that the turn in view came from, and the cnet that it gave before any edits."""
    if hearing := current_hearing(session):
        heard = hearing.recognition
        return (heard.lattice, heard.cnet) if heard.lattice.links else None
    if session.origin is not None and (lattice := source_lattice(session)):
        return lattice, session.original.turns[session.origin].cnet
    return None
