"""Long work on a collection: done with a progress bar, and remembered for a while."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from demo.workspace.contenders import Contender
from demo.workspace.session import Session
from tracker.analysis import Collection, PruningPoint, StepIndex, Survey, index_steps, pruning_sweep, survey
from tracker.model import Model
from tracker.progress import reporting

T = TypeVar("T")

# For each collection. A survey of DSTC2's test split takes about 10 MB, and an index of its steps 40 MB.
MOST_KEPT = {"survey": 4, "sweep": 8, "index": 1}

# Visitors share the results for DSTC2. Those for a visitor's own file go when the file does.
_kept: WeakKeyDictionary[Collection, dict[str, dict[Hashable, Any]]] = WeakKeyDictionary()
_lock = Lock()


@dataclass(frozen=True)
class Job(Generic[T]):
    """The result must not refer to the collection, or neither is ever freed."""

    collection: Collection
    kind: str
    key: Hashable
    description: str
    compute: Callable[[], T]

    @property
    def result(self) -> T | None:
        """If it is remembered."""
        with _lock:
            result: T | None = self._shelf.get(self.key)
        return result

    def finish(self) -> T:
        result = self.result
        if result is None:
            with reporting(self.description):
                result = self.compute()
        with _lock:
            shelf = self._shelf
            shelf.pop(self.key, None)
            shelf[self.key] = result
            while len(shelf) > MOST_KEPT[self.kind]:
                del shelf[next(iter(shelf))]
        return result

    @property
    def _shelf(self) -> dict[Hashable, Any]:
        """The most recently used come last."""
        return _kept.setdefault(self.collection, {}).setdefault(self.kind, {})


def progress_area() -> DeltaGenerator:
    """A place for spinners that floats over the page, so that nothing jumps while they come and go."""
    return st.container(key="progress_area")


def surveying(contender: Contender, collection: Collection) -> Job[Survey]:
    compute = partial(survey, contender.model, collection, cleaning=contender.cleaning)
    return Job(collection, "survey", contender, f"Tracking with {contender.name}", compute)


def sweeping(contender: Contender, collection: Collection) -> Job[list[PruningPoint]] | None:
    """The sweep brings its own thresholds, so moving the inspector's does not repeat it."""
    if not isinstance(contender.model, Model):
        return None
    cleaning = contender.model.cleaning_for(0, contender.cleaning)
    compute = partial(pruning_sweep, contender.model, collection, cleaning=cleaning)
    return Job(collection, "sweep", (contender.model, cleaning), "Tracking at each threshold", compute)


def step_index(session: Session, collection: Collection) -> Job[StepIndex]:
    model, cleaning, member, direction = key = (
        session.model,
        session.cleaning,
        session.member,
        session.direction,
    )
    compute = partial(index_steps, model, collection, cleaning=cleaning, member=member, direction=direction)
    return Job(collection, "index", key, f"Reading every step with {session.model_name}", compute)
