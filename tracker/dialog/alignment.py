"""Rival sentences to steps of scored words, by weighted edit distance. `Cnet` is built on this."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from tracker import limits
from tracker.dialog.words import EPSILON, normalise
from tracker.progress import watched

# Two different words cost less in one step than in two, so rivals meet.
_RIVAL_DISCOUNT = 0.01
# How far a chosen sentence is put ahead, where its rivals would outweigh it or tie with it.
_LEAD, _TIE = 0.01, 1e-9
_OUTER_PUNCTUATION = re.compile(r"^[^\w']+|[^\w']+$")

Scores = dict[str, float]
Sentence = tuple[Sequence[str], float]
Times = tuple[float, float]
# Each step's scores, and each step's times.
Steps = tuple[list[Scores], list[Times | None]]


def fuse(given: Steps, sentences: Iterable[Sentence], given_weight: float) -> Steps:
    """Align weighted sentences into steps, which keep `given_weight` of the mass. Spellings stay apart."""
    fused, mass = _fused(given, sentences, given_weight)
    return [_divided(_ranked(step.scores), mass) for step in fused], [step.times for step in fused]


def align(
    sentences: Sequence[Sentence], times: Sequence[Times | None] = (), *, keep_on_top: bool = False
) -> Steps:
    """Align the other sentences to the first, whose words may have `times`.

    Spellings that differ in case or punctuation are one word. With `keep_on_top`, the first sentence
    gains whatever weight it needs to be the best path.
    """
    if not sentences:
        return [], []
    limits.NBEST_SENTENCES.check(len(sentences))
    limits.NBEST_WORDS.check(sum(len(words) for words, _ in sentences))
    limits.ALIGNED_WORDS.check(max(len(words) for words, _ in sentences))
    (first, weight), *others = sentences
    share = weight / sum(weight for _, weight in sentences)
    fused, mass = _fused(([{word: 1.0} for word in first], list(times)), others, share)
    # The first sentence's word, or its ε, is each step's first key.
    steps = [_merged(_divided(step.scores, mass)) for step in fused]
    deficit = max(map(_deficit, steps), default=-1.0)
    if keep_on_top and deficit > -_TIE / 2:
        gain = deficit + _LEAD if deficit > _TIE else _TIE
        for step in steps:
            step[next(iter(step))] += gain
        steps = [_divided(step, 1 + gain) for step in steps]
    tidy = [{word: float(f"{score:.12g}") for word, score in _ranked(step).items()} for step in steps]
    return tidy, [step.times for step in fused]


class _Step:
    """`by_key` sums the scores of the spellings that the model reads as one word."""

    def __init__(self, scores: Scores, times: Times | None) -> None:
        self.scores: Scores = {}
        self.by_key: Scores = {}
        self.times = times
        for word, score in scores.items():
            self.add(word, score)

    def add(self, word: str, weight: float) -> None:
        key = normalise(word, False)
        self.scores[word] = self.scores.get(word, 0.0) + weight
        self.by_key[key] = self.by_key.get(key, 0.0) + weight


def _fused(given: Steps, sentences: Iterable[Sentence], given_weight: float) -> tuple[list[_Step], float]:
    steps = [_Step(_filled(scores, given_weight), times) for scores, times in zip_longest(*given)]
    distinct: dict[tuple[str, ...], float] = {}
    for words, weight in sentences:
        distinct[tuple(words)] = distinct.get(tuple(words), 0.0) + weight
    # Each step's scores sum to `mass`, which grows to 1 as the sentences are added, heaviest first.
    mass, share, total = given_weight, 1 - given_weight, sum(distinct.values())
    for words, weight in watched(sorted(distinct.items(), key=lambda pair: -pair[1]), "Aligning sentences"):
        if weight * share > 0:
            pairs = _pairs(steps, mass or 1.0, words)
            steps = [step or _Step({EPSILON: mass}, None) for step, _ in pairs]
            for step, (_, word) in zip(steps, pairs, strict=True):
                step.add(word, share * weight / total)
            mass += share * weight / total
    return steps, mass


def _filled(scores: Scores, weight: float) -> Scores:
    """Scores that sum to `weight`. Missing mass goes to ε."""
    mass = sum(scores.values())
    scaled = {word: weight * score / max(mass, 1.0) for word, score in scores.items()}
    if mass < 1:
        scaled[EPSILON] = scaled.get(EPSILON, 0.0) + weight * (1 - mass)
    return scaled


def _pairs(steps: Sequence[_Step], mass: float, words: Sequence[str]) -> list[tuple[_Step | None, str]]:
    """Each step (None for a new one) with its word of the sentence, for the fewest expected word errors."""
    place = 1 - _RIVAL_DISCOUNT - _scores_of(words, steps) / mass
    skip = [1 - step.by_key.get(EPSILON, 0.0) / mass for step in steps]
    cost = _edit_costs(place, np.array(skip), np.ones(len(words)))

    pairs: list[tuple[_Step | None, str]] = []
    index, position = len(steps), len(words)
    while index or position:
        here, above, left = cost.item(index, position) + 1e-9, index - 1, position - 1
        if index and position and cost.item(above, left) + place.item(above, left) <= here:
            index, position = above, left
            pairs.append((steps[index], words[position]))
        elif index and cost.item(above, position) + skip[above] <= here:
            index = above
            pairs.append((steps[index], EPSILON))
        else:
            position = left
            pairs.append((None, words[position]))
    return pairs[::-1]


def _scores_of(words: Sequence[str], steps: Sequence[_Step]) -> NDArray[np.float64]:
    """What each step already gives to each word, as [step, word]."""
    keys = [normalise(word, False) for word in words]
    columns = {key: column for column, key in enumerate(keys)}
    scores = np.zeros((len(steps), len(keys)))
    for row, step in zip(scores, steps, strict=True):
        for key in step.by_key.keys() & columns.keys():
            row[columns[key]] = step.by_key[key]
    return scores[:, [columns[key] for key in keys]]


def _edit_costs(
    diagonal: NDArray[np.float64], down: NDArray[np.float64], across: NDArray[np.float64]
) -> NDArray[np.float64]:
    """The table of the cheapest edits, given each move's cost. Python loops over the shorter side only."""
    if len(down) > len(across):
        return _edit_costs(diagonal.T, across, down).T
    cost = np.empty((len(down) + 1, len(across) + 1))
    cost[0] = edge = np.concatenate(([0.0], across.cumsum()))
    for index, step_down in enumerate(down):
        row = cost[index] + step_down
        np.minimum(row[1:], cost[index, :-1] + diagonal[index], out=row[1:])
        cost[index + 1] = np.minimum.accumulate(row - edge) + edge
    return cost


def _deficit(scores: Scores) -> float:
    first, *others = scores.values()
    return max(others, default=0.0) - first


def _ranked(scores: Scores) -> Scores:
    return dict(sorted((pair for pair in scores.items() if pair[1] > 0), key=lambda pair: -pair[1]))


def _divided(scores: Scores, total: float) -> Scores:
    return {word: score / total for word, score in scores.items()}


def _merged(scores: Scores) -> Scores:
    """Where a word has several spellings, it is written in lower case with no punctuation around it."""
    spellings: dict[str, list[str]] = {}
    for word in scores:
        spellings.setdefault(_letters(word), []).append(word)
    return {
        words[0] if len(words) == 1 else _bare(words[0]): sum(scores[word] for word in words)
        for words in spellings.values()
    }


def _bare(word: str) -> str:
    return _OUTER_PUNCTUATION.sub("", word).lower()


def _letters(word: str) -> str:
    """Marks such as [noise] are kept apart from words, and 1.5 from 15."""
    if normalise(word, False) == EPSILON or word.startswith(("<", "[")) or not _bare(word):
        return word
    if any(map(str.isdigit, word)):
        return _bare(word)
    folded = unicodedata.normalize("NFC", word).casefold()
    return "".join(letter for letter in folded if not unicodedata.category(letter).startswith("P"))
