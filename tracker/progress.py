"""Long work says how far it has got to whoever is watching, who can stop it by raising."""

import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

Watcher = Callable[[str, float], None]
_Item = TypeVar("_Item")

_SECONDS_BEFORE_REPORTING = 0.5
_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass(eq=False)
class _Loop:
    description: str
    count: float
    due: float
    done: float = 0
    reported: float | None = None


class _Running(threading.local):
    def __init__(self) -> None:
        self.loops: list[_Loop] = []


_running = _Running()
_watcher: Watcher | None = None


def set_watcher(watcher: Watcher | None) -> None:
    """It is called in the thread that works, with a description and a fraction, and with 1 at the end."""
    global _watcher
    _watcher = watcher


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    before = _watcher
    set_watcher(watcher)
    try:
        yield
    finally:
        set_watcher(before)


@contextmanager
def reporting(description: str, count: float = 1) -> Iterator[Callable[[float], None]]:
    """Gives a function that is told how much of `count` is done. Loops inside share its report."""
    loops, watcher = _running.loops, _watcher
    loops.append(loop := _Loop(description, count, time.monotonic() + _SECONDS_BEFORE_REPORTING))

    def reach(done: float) -> None:
        loop.done = done
        if watcher and time.monotonic() >= loops[0].due:
            _report(loops, watcher)

    def end() -> None:
        if watcher and loop.reported is not None:
            watcher(description, 1.0)

    try:
        yield reach
        end()
    except Exception:  # An interruption is not reported, since the watcher may be its source.
        end()
        raise
    finally:
        loops.remove(loop)


def watched(items: Collection[_Item], description: str) -> Iterator[_Item]:
    """The items of a loop that can be long. A loop inside another counts as a part of the outer one."""
    return iter(items) if _watcher is None else _follow(items, description)


def _follow(items: Collection[_Item], description: str) -> Iterator[_Item]:
    with reporting(description, len(items)) as reach:
        for done, item in enumerate(items):
            reach(done)
            yield item


def _report(loops: list[_Loop], watcher: Watcher) -> None:
    fraction, outermost = 0.0, loops[0]
    for loop in reversed(loops):
        fraction = (loop.done + fraction) / loop.count
    # One item may hold several loops in a row, and a bar should not run backwards.
    outermost.reported = max(outermost.reported or 0.0, fraction)
    watcher(outermost.description, outermost.reported)
    outermost.due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
