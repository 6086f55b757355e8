"""Opening a workspace that the browser has kept. It is held to the same rules as any file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from demo.workspace import kept1, version1, version2
from demo.workspace.history import History, Version
from demo.workspace.keeping import UNPACKED, VERSION, kept_undos
from demo.workspace.links import DAMAGED, show_view, unpack
from demo.workspace.session import REMEMBERED_DIALOGS, REMEMBERED_FILES, File, Session
from demo.workspace.talk import Loan, Place, Stage, talk_of
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.errors import InputError, quoted
from tracker.figures.selection import Selection
from tracker.model import model_from_bytes

T = TypeVar("T")


def resume(session: Session, index: str, parts: Mapping[str, str]) -> str:
    """Returns what the user should be told, if anything. One damaged part does not cost the others."""
    reader = _Reader(session, parts)
    with reader.trying("it"):
        version, _, packed = index.partition(".")
        if version != VERSION:
            raise InputError("it needs a newer release of cnet-tracker" if version.isdecimal() else DAMAGED)
        reader.read(unpack(packed, kept1.Index, UNPACKED))
    return " ".join(reader.notices[:2])


class _Reader:
    def __init__(self, session: Session, parts: Mapping[str, str]) -> None:
        self.session, self.parts = session, parts
        self.notices: list[str] = []
        self._dialog = cache(lambda name: version1.dialog_of(self._part(name, version1.Original)))
        self._left = 2 * UNPACKED.most

    @contextmanager
    def trying(self, what: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.notices.append(f"This tab kept your work, but {what} cannot be opened: {error}.")

    def read(self, index: kept1.Index) -> None:
        session = self.session
        for name, part, in_use in index.files[:REMEMBERED_FILES]:
            with self.trying(f"the file {quoted(name)}"):
                if dialogs := tuple(map(version1.dialog_of, self._part(part, list[version1.Original]))):
                    session.files.append(File(name, dialogs))
                    session.file = session.files[-1] if in_use else session.file
        if index.model:
            with self.trying("its model"):
                session.own_model = model_from_bytes(self._part(index.model[1], bytes), index.model[0])
        for rank, edited in reversed(list(enumerate(index.edited[: REMEMBERED_DIALOGS + 1]))):
            with self.trying("an edited dialog"):
                session.remember(self._history(edited, kept_undos(rank == 0)))
        if index.view:
            with self.trying("the dialog in view"):
                view = version2.view_of(
                    self._dialog(index.view[0]), self._part(index.view[1], version2.Changes)
                )
                self.notices += filter(None, [show_view(session, view)])
        if index.talk:
            with self.trying("the place in the talk"):
                self._talk(index.talk)

    def _history(self, edited: kept1.Edited, undos: int) -> History:
        history = History(self._affordable(self._dialog(edited.original)))

        def version(name: str) -> Version:
            edits = self._part(name, kept1.Edits)
            dialog, origins = version1.version_of(history.original.dialog, edits.turns)
            return Version(self._affordable(replace(dialog, id=edits.id, source=edits.source)), origins)

        history.current = version(edited.current)
        history.past.extend(map(version, edited.past[-undos:]))
        history.future.extend(map(version, edited.future[-undos:]))
        if not history.past and history.current != history.original:
            history.past.append(history.original)
        return history

    def _talk(self, kept: kept1.Talk) -> None:
        talk = talk_of(self.session)
        question = None if kept.question is None else self._affordable(self._dialog(kept.question))
        talk.stage = Stage(
            Place(*kept.place), Cleaning(kept.threshold, kept.remove_interjections), kept.unit, question
        )
        if loan := kept.loan:
            selection = None if loan.selection is None else Selection(*loan.selection)
            talk.loan = Loan(self._dialog(loan.subject), self._dialog(loan.dialog), loan.turn, selection)

    def _affordable(self, dialog: Dialog) -> Dialog:
        self.session.check_cost(dialog)
        return dialog

    def _part(self, name: str, kind: type[T]) -> T:
        """An index may name one part many times, so all that is unpacked counts against one allowance."""
        if name not in self.parts:
            raise InputError("a part of it is missing")
        if self._left <= 0:
            raise UNPACKED.exceeded()
        data = unpack(self.parts[name], msgspec.Raw, UNPACKED)
        self._left -= len(data)
        try:
            return msgspec.msgpack.decode(data, type=kind)
        except (msgspec.DecodeError, RecursionError):
            raise InputError(DAMAGED) from None
