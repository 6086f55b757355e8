"""What links and kept workspaces hold: MessagePack, then zlib, then URL-safe base64.

Dialogs, lattices and views go as they are, and msgspec checks them. If a change to their fields breaks a
fixture, raise the version, and add the old shape to older.py.
"""

import base64
import zlib
from typing import Annotated, Self, TypeVar

import msgspec
from msgspec import Meta, Struct

from demo.workspace.history import Version
from tracker.dialog import Dialog, Turn
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError
from tracker.limits import Limit

DAMAGED = "it is damaged or cut short"
NEWER = "it needs a newer release of cnet-tracker"
# No text unpacks to more than this many times its length, so a small one stays a small job.
_MOST_GROWTH = 60
Index = Annotated[int, Meta(ge=0, lt=2**31)]
T = TypeVar("T")


class Edits(Struct, array_like=True):
    """Each turn is its index in the original, if it has one, and its content, if that differs."""

    id: str
    source: str
    turns: list[tuple[Index | None, Turn | None]]

    @classmethod
    def of(cls, original: Dialog, version: Version) -> Self:
        turns = [
            (origin, None if origin is not None and turn == original.turns[origin] else turn)
            for origin, turn in zip(version.origins, version.dialog.turns, strict=True)
        ]
        return cls(version.dialog.id, version.dialog.source, turns)

    def read(self, original: Dialog) -> Version:
        """No turn can be used twice, so a short link stays a small dialog."""
        origins = tuple(origin for origin, _ in self.turns)
        used = [origin for origin in origins if origin is not None]
        if len(set(used)) < len(used) or any(origin >= len(original.turns) for origin in used):
            raise InputError("its edits belong to another dialog")
        if (None, None) in self.turns:
            raise InputError("its turns are incomplete")
        turns = tuple(turn or original.turns[origin or 0] for origin, turn in self.turns)
        return Version(checked(Dialog(self.id, turns, self.source)), origins)


def checked(dialog: Dialog) -> Dialog:
    """Held to the same rules as a file."""
    check_dialog(dialog)
    return dialog


def pack(content: object) -> str:
    """What compresses too well for `unpack` is padded."""
    data = msgspec.msgpack.encode(content)
    packed = zlib.compress(data).ljust(len(data) // _MOST_GROWTH, b"\0")
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def unpack(text: str, kind: type[T], limit: Limit | None = None) -> T:
    stream = zlib.decompressobj()
    limit = limit or Limit(_MOST_GROWTH * len(text), "bytes in this entry, after decompression")
    try:
        data = stream.decompress(base64.urlsafe_b64decode(text + "=="), limit.most + 1)
        if stream.eof and len(data) <= limit.most:
            return msgspec.msgpack.decode(data, type=kind)
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError) as error:
        # A type that refuses its fields says why.
        raise error.__cause__ if isinstance(error.__cause__, InputError) else InputError(DAMAGED) from None
    limit.check(len(data))
    raise InputError(DAMAGED)
