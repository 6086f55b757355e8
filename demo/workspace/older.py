"""Links of versions 1 and 2, and the workspace of version 1, which shared their parts. These never change."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from demo.workspace.commands.table import TABLE, handle
from demo.workspace.kinds import KINDS, history_of
from demo.workspace.session import File, Session
from demo.workspace.stored import DAMAGED, NEWER, Edits, Index, checked, unpack
from demo.workspace.talk import KeptStage, talk_of
from demo.workspace.view import View
from tracker.dialog import Act, Cnet, Dialog, Step, Turn
from tracker.dialog.cleaning import Cleaning
from tracker.errors import InputError, quoted
from tracker.figures.selection import Belief, Selection
from tracker.limits import Limit
from tracker.model import model_from_bytes
from tracker.trace import Direction, Part

_UNPACKED = Limit(12_000_000, "bytes in a kept workspace, after decompression")
_Goals = tuple[tuple[str, str], ...]
_Turn = tuple[tuple[Step, ...], tuple[Act, ...], str, str | None, _Goals | None, tuple[str, ...] | None]
_Turns = list[tuple[Index | None, _Turn | None]]
_Loan = tuple[str, str, Index, Any]
T = TypeVar("T")


class Original(Struct, array_like=True):
    id: str
    source: str
    turns: list[_Turn]

    def read(self) -> Dialog:
        return checked(Dialog(self.id, tuple(map(_turn, self.turns)), self.source))


class Changes(Struct, array_like=True):
    """Version 2 adds the fields with defaults. `id` and `source` are None while they are the original's."""

    turns: _Turns
    model: str
    threshold: float
    remove_interjections: bool
    fill_missing: bool
    turn: Index
    selection: tuple[Index, Index | None, bool] | None  # step, arc, whether it is the system's
    explained: tuple[str, str | None] | None
    member: Index
    panel: str | None
    id: str | None = None
    source: str | None = None
    backward: bool = False
    unit: int | None = None
    all_ghosts: bool = False

    def read(self, original: Dialog) -> View:
        source, at = original.source if self.source is None else self.source, self.selection
        dialog, origins = _edits(self.id or original.id, source, self.turns).read(original)
        cleaning = Cleaning(self.threshold, self.remove_interjections, self.fill_missing)
        selection = Selection(at[0], at[1], Part.SYSTEM if at[2] else Part.USER) if at else None
        pointing = (self.turn, selection, Belief(*self.explained) if self.explained else None, self.member)
        gates = (Direction.BACKWARD if self.backward else Direction.FORWARD, self.unit, self.all_ghosts)
        return View(original, dialog, origins, self.model, cleaning, *pointing, self.panel, *gates)


def _turn(old: _Turn) -> Turn:
    return Turn(Cnet(old[0]), *old[1:])


def _edits(id: str, source: str, turns: _Turns) -> Edits:
    return Edits(id, source, [(origin, _turn(turn) if turn else None) for origin, turn in turns])


class _Index(Struct):
    """Its texts name parts. An edited dialog is an original, its edits, and those of Undo and of Redo."""

    view: tuple[str, str] | None
    edited: list[tuple[str, str, list[str], list[str]]]
    files: list[tuple[str, str, bool]]
    model: tuple[str, str] | None
    # The place, the threshold, whether interjections go, the unit, the question, and the dialog lent.
    talk: tuple[tuple[Index, Index], float, bool, int | None, str | None, _Loan | None] | None


def take_over(session: Session, text: str) -> str:
    """`text` is a tab's session storage as JSON: an index, its parts, and a journal. Returns any notice."""
    stored, notice, left = msgspec.json.decode(text, type=dict[str, str]), "", [2 * _UNPACKED.most]

    def part(name: str, kind: type[T]) -> T:
        """An index may name one part many times, so all that is unpacked counts against one allowance."""
        data = unpack(stored.get(f"part:{name}", ""), msgspec.Raw, Limit(max(left[0], 1), _UNPACKED.what))
        left[0] -= len(data)
        return msgspec.msgpack.decode(data, type=kind)

    version, _, packed = stored.get("index", "").partition(".")
    if version != "1":
        raise InputError(NEWER if version.isdecimal() else DAMAGED)
    index = unpack(packed, _Index, _UNPACKED)
    for name, dialogs, in_use in index.files:
        file = session.add_file(File(name, tuple(map(Original.read, part(dialogs, list[Original])))))
        session.file = file if in_use else session.file
    if index.model:
        session.add_model(model_from_bytes(part(index.model[1], bytes), index.model[0]))
    for original, current, past, future in reversed(index.edited):
        edits = [_edits(*part(each, tuple[str, str, _Turns])) for each in (*past, current, *future)]
        done, undone = edits[: len(past) + 1], edits[len(past) + 1 :]
        KINDS["dialog"].add(session, history_of(part(original, Original).read(), done, undone))
    if index.view:
        notice = session.restore(part(index.view[1], Changes).read(part(index.view[0], Original).read()))
    if index.talk:
        (scene, slide), threshold, interjections, unit, question, lent = index.talk
        place = f"{scene + 1}.{slide + 1}" if slide else str(scene + 1)
        loan = (part(lent[1], Original).read(), lent[2], None) if lent else None
        talk_of(session).resume(KeptStage("", "", place, threshold, interjections, unit, loan))
        if question:
            session.add_file(File("", (part(question, Original).read(),)))
    return " ".join(filter(None, (notice, _replay(session, stored.get("journal", "[]")))))


def _replay(session: Session, journal: str) -> str:
    """The edits that no server had seen. Those that this release has no command for are quoted."""
    try:
        commands = [each["command"] for each in msgspec.json.decode(journal, type=list[Any])]
        lost = [quoted(each.get("value", each["do"])) for each in commands if each["do"] not in TABLE]
    except (msgspec.DecodeError, KeyError, TypeError, AttributeError):
        return ""
    for command in commands:
        if command["do"] in TABLE:
            handle(session, command)
    return f"Please make these last edits again: {', '.join(lost[:10])}." * bool(lost)
