"""A cnet against what was really said: the closest path through it, and word error rates.

Case, punctuation, silence and noise marks do not count. Interjections do.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tracker.dialog import EPSILON, Cnet, Hypothesis, Turn
from tracker.dialog.words import normalise

# Finding the path needs a table of steps × words, where counting errors needs one row of it.
_MOST_PATH_CELLS = 10_000_000

_Choices = dict[str, Hypothesis]


@dataclass(frozen=True)
class WordErrors:
    """Substitutions, insertions and deletions of the best path, and of the path closest to the reference."""

    words: int = 0
    best: int = 0
    oracle: int = 0

    def __add__(self, other: "WordErrors") -> "WordErrors":
        return WordErrors(self.words + other.words, self.best + other.best, self.oracle + other.oracle)

    @property
    def best_rate(self) -> float:
        return self.best / self.words

    @property
    def oracle_rate(self) -> float:
        return self.oracle / self.words


def word_errors(turns: Iterable[Turn]) -> WordErrors | None:
    """Totals over the turns that have a transcript, or None if those have no words."""
    total = sum(map(turn_errors, turns), WordErrors())
    return total if total.words else None


def turn_errors(turn: Turn) -> WordErrors:
    """All zero for a turn with no transcript."""
    if turn.transcript is None:
        return WordErrors()
    reference = _words(turn.transcript)
    best_path = [{normalise(step.best.word, False): step.best} for step in turn.cnet.steps]
    return WordErrors(
        len(reference), _distance(best_path, reference), _distance(_choices(turn.cnet), reference)
    )


def reference_path(cnet: Cnet, transcript: str) -> frozenset[int]:
    """The ids of the arcs, ε included, where the path closest to the transcript agrees with it.

    A step where that path is wrong has none, and so has every step of a turn too long to align.
    """
    steps, reference = _choices(cnet), _words(transcript)
    if len(steps) * len(reference) > _MOST_PATH_CELLS:
        return frozenset()
    doubt = 0.5 / (len(steps) + 1)
    costs = list(_rows(steps, reference, doubt))
    arcs, position = set(), len(reference)
    for index in reversed(range(len(steps))):
        while position and abs(costs[index + 1][position] - costs[index + 1][position - 1] - 1) < 1e-9:
            position -= 1
        step, before = steps[index], costs[index]
        word = reference[position - 1] if position else None
        skip = before[position] + _cost(step, EPSILON, doubt)
        if word is None or skip <= costs[index + 1][position] + 1e-9:
            word = EPSILON
        else:
            position -= 1
        if word in step:
            arcs.add(step[word].id)
    return frozenset(arcs)


def _words(text: str) -> list[str]:
    return [word for token in text.split() if (word := normalise(token, False)) != EPSILON]


def _choices(cnet: Cnet) -> list[_Choices]:
    """Each step's strongest arc for each word. An arc with no probability is not a choice."""
    ranked = (sorted(step.hypotheses, key=lambda each: each.score) for step in cnet.steps)
    return [
        {normalise(each.word, False): each for each in step if each.score > 0 or each is step[-1]}
        for step in ranked
    ]


def _cost(step: _Choices, word: str, doubt: float) -> float:
    """An error costs 1. `doubt` is a far smaller cost that breaks ties in favour of likely arcs."""
    return doubt * (1 - min(step[word].score, 1.0)) if word in step else 1.0


def _rows(steps: list[_Choices], reference: list[str], doubt: float = 0.0) -> Iterator[NDArray[np.float64]]:
    """Edit distances to each beginning of the reference, from one step more each time."""
    positions: dict[str, list[int]] = {}
    for position, word in enumerate(reference):
        positions.setdefault(word, []).append(position)
    places = {word: np.array(found) for word, found in positions.items()}
    yield (row := (deleted := np.arange(len(reference) + 1.0)))
    for step in steps:
        placed = np.ones(len(reference))
        for word in step.keys() & places.keys():
            placed[places[word]] = _cost(step, word, doubt)
        reached = row + _cost(step, EPSILON, doubt)
        np.minimum(reached[1:], row[:-1] + placed, out=reached[1:])
        yield (row := np.minimum.accumulate(reached - deleted) + deleted)


def _distance(steps: list[_Choices], reference: list[str]) -> int:
    return round(float(deque(_rows(steps, reference), maxlen=1)[0][-1]))
