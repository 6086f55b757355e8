"""Long work says how far it has got to whoever is watching, who can stop it by raising."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

_Item = TypeVar("_Item")
_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass(eq=False)
class _Loop:
    description: str
    count: int
    done: int = 0
    reported: float = 0.0


@dataclass
class _Watch:
    on_progress: Callable[[str, float], None]
    due: float
    loops: list[_Loop] = field(default_factory=list)

    def follow(self, items: Collection[_Item], description: str) -> Iterator[_Item]:
        self.loops.append(loop := _Loop(description, len(items)))
        try:
            for item in items:
                if time.monotonic() >= self.due:
                    self._report()
                yield item
                loop.done += 1
        finally:
            self.loops.remove(loop)

    def _report(self) -> None:
        fraction, outermost = 0.0, self.loops[0]
        for loop in reversed(self.loops):
            fraction = (loop.done + fraction) / loop.count
        # One item may hold several loops in a row, and a bar should not run backwards.
        outermost.reported = max(outermost.reported, fraction)
        self.on_progress(outermost.description, outermost.reported)
        self.due = time.monotonic() + _SECONDS_BETWEEN_REPORTS


_watch: ContextVar[_Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watching(on_progress: Callable[[str, float], None], after_seconds: float = 1.0) -> Iterator[None]:
    """`on_progress` hears a description and a fraction, once this thread's work has taken a while."""
    token = _watch.set(_Watch(on_progress, time.monotonic() + after_seconds))
    try:
        yield
    finally:
        _watch.reset(token)


def watched(items: Collection[_Item], description: str) -> Iterator[_Item]:
    """The items of a loop that can be long. A loop inside another counts as a part of the outer one."""
    watch = _watch.get()
    return iter(items) if watch is None else watch.follow(items, description)
