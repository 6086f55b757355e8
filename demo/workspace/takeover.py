"""A workspace of version 1, which a tab's session storage held: an index, its parts, and a journal."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from demo.workspace.commands import handle
from demo.workspace.commands.table import TABLE
from demo.workspace.history import History
from demo.workspace.kinds import add_kept_dialog
from demo.workspace.session import File, Session
from demo.workspace.stored import DAMAGED, NEWER, Changes, Edits, Index, Original, unpack
from demo.workspace.talk import KeptStage, talk_of
from tracker.errors import InputError, quoted
from tracker.limits import Limit
from tracker.model import model_from_bytes

_UNPACKED = Limit(12_000_000, "bytes in a kept workspace, after decompression")
T = TypeVar("T")


class _Index(Struct):
    """Its texts name parts. An edited dialog is an original, its edits, and those of Undo and of Redo."""

    view: tuple[str, str] | None
    edited: list[tuple[str, str, list[str], list[str]]]
    files: list[tuple[str, str, bool]]
    model: tuple[str, str] | None
    # The place, the threshold, whether interjections go, the unit, the question, and the dialog lent.
    talk: (
        tuple[tuple[Index, Index], float, bool, int | None, str | None, tuple[str, str, Index, Any] | None]
        | None
    )


def take_over(session: Session, text: str) -> str:
    """`text` is the storage as JSON. Returns what the user should be told."""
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
        history = History(part(original, Original).read())
        versions = [
            part(each, Edits).read(history.original.dialog) for each in (*past, current, *future[::-1])
        ]
        add_kept_dialog(session, history.with_versions(versions, len(past)))
    if index.view:
        notice = session.restore(part(index.view[1], Changes).read(part(index.view[0], Original).read()))
    if index.talk:
        (scene, slide), threshold, interjections, unit, question, lent = index.talk
        place = f"{scene + 1}.{slide + 1}" if slide else str(scene + 1)
        loan = (part(lent[1], Original), lent[2], None) if lent else None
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
