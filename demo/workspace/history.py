"""A dialog's edits, with bounded undo and redo."""

from collections import deque
from collections.abc import Sequence
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from tracker.dialog import Dialog

UNDO_LIMIT = 200


class Version(NamedTuple):
    """`origins` has each turn's index in the original dialog, or None for an added turn."""

    dialog: Dialog
    origins: tuple[int | None, ...]


class History:
    """Versions share their unchanged turns and steps, so each one is small."""

    def __init__(self, original: Dialog) -> None:
        self.original = Version(original, tuple(range(len(original.turns))))
        self.current = self.original
        self.past: deque[Version] = deque(maxlen=UNDO_LIMIT)
        self.future: list[Version] = []
        self.turn = 0
        self._gesture: str | None = None

    @property
    def is_touched(self) -> bool:
        return bool(self.past or self.future)

    @property
    def state(self) -> object:
        """It differs after any edit, undo or redo."""
        return self, self.current, len(self.past), len(self.future)

    def with_versions(self, versions: Sequence[Version], present: int) -> "History":
        """Takes over these, oldest first. Undo always leads back from an edit."""
        self.current, self.future = versions[present], list(versions[:present:-1])
        self.past.extend(versions[:present] or [self.original] * (self.current != self.original))
        return self

    @cached_property
    def name(self) -> str:
        """The original's fingerprint, which a restart of the server does not change."""
        return sha256(msgpack.encode(self.original.dialog)).hexdigest()[:16]

    @property
    def wording(self) -> str:
        """The current turns' fingerprint, which a new name does not change."""
        return sha256(msgpack.encode(self.current.dialog.turns)).hexdigest()[:16]

    def named(self, name: str) -> "History":
        """A copy in which every version has this name."""

        def renamed(version: Version) -> Version:
            return version._replace(dialog=replace(version.dialog, id=name))

        versions = list(map(renamed, (*self.past, self.current, *self.future[::-1])))
        return History(renamed(self.original).dialog).with_versions(versions, len(self.past))

    def before(self, gesture: str | None) -> Version:
        """The version that an edit builds on: for a gesture, such as a drag, the one at its start."""
        return self.past[-1] if gesture is not None and gesture == self._gesture else self.current

    def record(self, version: Version, gesture: str | None = None) -> None:
        """A gesture is undone as a whole."""
        if version == self.current:
            return
        if gesture is None or gesture != self._gesture:
            self.past.append(self.current)
        self.current, self._gesture = version, gesture
        self.future.clear()
        if gesture and version == self.past[-1]:  # Dragged back to where it started.
            self.current, self._gesture = self.past.pop(), None

    def undo(self) -> None:
        if self.past:
            self.future.append(self.current)
            self.current, self._gesture = self.past.pop(), None

    def redo(self) -> None:
        if self.future:
            self.past.append(self.current)
            self.current, self._gesture = self.future.pop(), None
