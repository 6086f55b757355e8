"""A whole workspace as text for the browser to keep: an index, and parts named by their hashes."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import islice, takewhile
from typing import NamedTuple

import msgspec

from demo.workspace import kept1, version1, version2
from demo.workspace.history import History, Version
from demo.workspace.links import pack
from demo.workspace.session import File, Session
from demo.workspace.talk import Talk, talk_of
from tracker.dialog import Dialog
from tracker.errors import quoted
from tracker.limits import Limit
from tracker.model.files import model_to_bytes

VERSION = "1"
# Browsers give a tab about five million characters.
ROOM = 4_500_000
UNPACKED = Limit(12_000_000, "bytes in a kept workspace, after decompression")
KEPT_UNDOS = 20
# No hypothesis packs into less, so a larger file is passed over unread.
_LEAST_CHARACTERS = 4


def kept_undos(is_in_view: bool) -> int:
    """The other dialogs keep one, since it may be all that is left of the work before a reset."""
    return KEPT_UNDOS if is_in_view else 1


class Kept(msgspec.Struct, frozen=True):
    """`left_out` describes what there was no room for."""

    index: str
    parts: dict[str, str]
    left_out: list[str]


class _Part(NamedTuple):
    """It holds on to what it was made from, so that no other object gets the same id."""

    subject: object
    name: str
    text: str | None
    unpacked: int


class WorkspaceWriter:
    """Packs each dialog, file and model once. What matters most comes first, and gets the room."""

    def __init__(self) -> None:
        self.room = ROOM
        self._packed: dict[int, _Part] = {}
        self._used: dict[int, _Part] = {}
        self._parts: dict[str, _Part] = {}
        self._left_out: list[str] = []

    def write(self, session: Session) -> Kept:
        self._packed, self._used, self._parts, self._left_out = self._used, {}, {}, []
        changes = version2.changes_of(session.snapshot())
        original = self._dialog(session.original)
        index = kept1.Index(None, [], [], None, None)
        if original and (changed := self._part(changes, lambda: changes)):
            index.view = original, changed
        elif original:
            self._left_out.append(f"your edits to {quoted(session.dialog.id)}")
        if session.has_state(Talk):
            index.talk = self._talk(talk_of(session))
        histories = [each for each in session.histories if each.past or each.future]
        edited = [(each, self._edited(each)) for each in histories]
        index.edited = [entry for _, entry in edited if entry]
        if model := session.own_model:
            name = self._part(model, lambda: model_to_bytes(model), f"the model {quoted(model.name)}")
            index.model = (model.name, name) if name else None
        for file in session.files:
            if name := self._file(file):
                index.files.append((file.name, name, file is session.file))
        for history, entry in edited:
            if entry:
                most = kept_undos(history is session.history)
                entry.past = self._steps(history, history.past, most)
                entry.future = self._steps(history, history.future, most)
        parts = {name: part.text or "" for name, part in self._parts.items()}
        return Kept(f"{VERSION}.{pack(index, UNPACKED)}", parts, list(dict.fromkeys(self._left_out)))

    def _dialog(self, dialog: Dialog) -> str | None:
        return self._part(dialog, lambda: version1.original_of(dialog), f"the dialog {quoted(dialog.id)}")

    def _file(self, file: File) -> str | None:
        def originals() -> list[version1.Original] | None:
            arcs = sum(turn.cnet.arc_count for dialog in file.dialogs for turn in dialog.turns)
            return None if arcs * _LEAST_CHARACTERS > ROOM else list(map(version1.original_of, file.dialogs))

        return self._part(file, originals, f"the file {quoted(file.name or file.dialogs[0].id)}")

    def _edited(self, history: History) -> kept1.Edited | None:
        what = f"your edits to {quoted(history.current.dialog.id)}"
        original = self._dialog(history.original.dialog)
        current = original and self._version(history, history.current, what)
        return kept1.Edited(original, current, [], []) if original and current else None

    def _version(self, history: History, version: Version, what: str = "") -> str | None:
        dialog, original = version.dialog, history.original.dialog
        return self._part(
            version, lambda: kept1.Edits(dialog.id, dialog.source, version1.turns_of(original, version)), what
        )

    def _steps(self, history: History, versions: Sequence[Version], most: int) -> list[str]:
        """The nearest that fit, in their order."""
        names = (self._version(history, each) for each in islice(reversed(versions), most))
        return [name for name in takewhile(bool, names) if name][::-1]

    def _talk(self, talk: Talk) -> kept1.Talk:
        stage, loan = talk.stage, None
        if (
            (lent := talk.loan)
            and (subject := self._dialog(lent.subject))
            and (dialog := self._dialog(lent.dialog))
        ):
            selection = None if lent.selection is None else (lent.selection.index, lent.selection.arc)
            loan = kept1.Loan(subject, dialog, lent.turn, selection)
        question = None if stage.question is None else self._dialog(stage.question)
        cleaning = stage.cleaning
        return kept1.Talk(
            stage.place, cleaning.threshold, cleaning.remove_interjections, stage.unit, question, loan
        )

    def _part(self, subject: object, stored: Callable[[], object], what: str = "") -> str | None:
        """The part's name, or None if there is no room for it."""
        part = self._used.get(id(subject)) or self._packed.get(id(subject))
        if part is None:
            content = stored()
            data = b"" if content is None else msgspec.msgpack.encode(content)
            text = pack(msgspec.Raw(data), UNPACKED) if data else None
            part = _Part(subject, sha256(data).hexdigest()[:16], text, len(data))
        self._used[id(subject)] = part
        parts = (self._parts | {part.name: part}).values()
        characters, unpacked = (
            sum(len(each.text or "") for each in parts),
            sum(each.unpacked for each in parts),
        )
        if part.text is None or characters > self.room or unpacked > UNPACKED.most:
            self._left_out += [what] * bool(what)
            return None
        self._parts[part.name] = part
        return part.name
