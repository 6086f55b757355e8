"""A dialog's edits, with bounded undo and redo."""

from collections import deque
from typing import NamedTuple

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
        self._gesture: str | None = None

    def named(self, name: str) -> "History":
        """A copy in which every version has this name."""

        def renamed(version: Version) -> Version:
            return version._replace(dialog=replace(version.dialog, id=name))

        copy = History(renamed(self.original).dialog)
        copy.past.extend(map(renamed, self.past))
        copy.current, copy.future = renamed(self.current), list(map(renamed, self.future))
        return copy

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
        if version == self.past[-1]:  # Dragged back to where it started.
            self.current, self._gesture = self.past.pop(), None

    def undo(self) -> None:
        if self.past:
            self.future.append(self.current)
            self.current, self._gesture = self.past.pop(), None

    def redo(self) -> None:
        if self.future:
            self.past.append(self.current)
            self.current, self._gesture = self.future.pop(), None
