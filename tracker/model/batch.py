"""Dialogs as flat arrays, with no padding."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tracker.model.config import NetworkConfig, Pooling
from tracker.model.tokens import CleanTurn
from tracker.model.vocabulary import Vocabulary
from tracker.trace import Floats

Ints = NDArray[np.int64]
_Item = TypeVar("_Item")


class Codes(NamedTuple):
    """Consecutive turns, as word ids and scores."""

    words: Ints  # [hypothesis]
    scores: NDArray[np.float64]  # [hypothesis]
    step_sizes: Ints  # [step]: its hypotheses
    part_sizes: Ints  # [2 × turn]: the steps of each system part and user part

    @classmethod
    def of(cls, turns: Sequence[CleanTurn], vocabulary: Vocabulary) -> "Codes":
        steps = [step.hypotheses for turn in turns for part in turn for step in part]
        return cls(
            np.array(vocabulary.ids([each.word for step in steps for each in step]), np.int64),
            np.array([each.score for step in steps for each in step], np.float64),
            np.array([len(step) for step in steps], np.int64),
            np.array([len(part) for turn in turns for part in turn], np.int64),
        )

    @classmethod
    def join(cls, pieces: Sequence["Codes"]) -> "Codes":
        return cls(*(np.concatenate(arrays) for arrays in zip(*pieces, strict=True)))


class Spans(NamedTuple):
    """Turns. Steps `start:middle` are the system's and `middle:end` the user's."""

    dialog: Ints
    start: Ints
    middle: Ints
    end: Ints


class Batch:
    """Dialogs end to end. Turns, steps and hypotheses are each numbered through the whole batch."""

    def __init__(self, dialogs: Sequence[Codes]) -> None:
        self.words, self.scores, self.step_sizes, part_sizes = Codes.join(dialogs)
        self.turn_counts = np.array([len(dialog.part_sizes) // 2 for dialog in dialogs])
        self.step_counts = np.array([len(dialog.step_sizes) for dialog in dialogs])
        self.first_turns = borders(self.turn_counts)[:-1]
        self.first_steps = borders(self.step_counts)[:-1]
        self.step_borders = borders(self.step_sizes)
        parts = borders(part_sizes)
        owners = np.repeat(np.arange(len(dialogs)), self.turn_counts)
        self.turns = Spans(owners, parts[:-1:2], parts[1::2], parts[2::2])

    @cached_property
    def steps(self) -> Ints:
        """Each hypothesis's step."""
        return np.repeat(np.arange(len(self.step_sizes)), self.step_sizes)

    def pooling_weights(self, config: NetworkConfig) -> Floats:
        power = 0.0 if config.pooling is Pooling.AVERAGE else config.score_power
        weights = self.scores**power
        totals = np.add.reduceat(weights, self.step_borders[:-1])
        return np.asarray(weights / totals[self.steps], np.float32)


def borders(sizes: Ints) -> Ints:
    """Where each of several consecutive runs starts, and where the last one ends."""
    result = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=result[1:])
    return result


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """`range(start, start + size)` for each pair, joined."""
    return np.arange(sizes.sum()) + np.repeat(starts - borders(sizes)[:-1], sizes)


def blocks(sizes: Ints, about: int) -> list[slice]:
    """Items cut into runs. A run's sizes sum to under `about`, but for its last."""
    starts = np.flatnonzero(np.diff(borders(sizes)[:-1] // about, prepend=-1)).tolist()
    return list(map(slice, starts, [*starts[1:], len(sizes)]))


def in_groups(items: Iterable[_Item], size: Callable[[_Item], int], about: int) -> Iterator[list[_Item]]:
    """For items that are made as they are needed. A group ends once its sizes sum to `about`."""
    group, total = [], 0
    for each in items:
        group.append(each)
        if (total := total + size(each)) >= about:
            yield group
            group, total = [], 0
    if group:
        yield group
