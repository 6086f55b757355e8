"""N-best lists to cnets, and fusing a list into a cnet, by weighted edit distance."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from tracker.dialog import EPSILON, Cnet, Times
from tracker.dialog.words import normalise

# Two different words cost less in one step than in two, so rivals meet.
_RIVAL_DISCOUNT = 0.01

Sentence = tuple[Sequence[str], float]


def softmax(log_scores: Sequence[float], scale: float = 1.0) -> list[float]:
    top = max(log_scores, default=0.0)
    weights = [math.exp(scale * (score - top)) for score in log_scores]
    total = sum(weights)
    return [weight / total for weight in weights]


def nbest_to_cnet(sentences: Iterable[Sentence]) -> Cnet:
    """Align sentences, each with a weight, heaviest first. The weights are scaled to sum to 1."""
    mesh = _Mesh([], [], 0.0)
    mesh.add_all(sentences, 1.0)
    return mesh.cnet()


def fuse(cnet: Cnet, sentences: Iterable[Sentence], cnet_weight: float) -> Cnet:
    """Align sentences into a cnet. The cnet keeps `cnet_weight` of each step; the list has the rest."""
    steps = []
    for scores in cnet.scores():
        mass = sum(scores.values())
        scaled = {word: cnet_weight * score / max(mass, 1.0) for word, score in scores.items()}
        if mass < 1:
            scaled[EPSILON] = scaled.get(EPSILON, 0.0) + cnet_weight * (1 - mass)
        steps.append(scaled)
    mesh = _Mesh(steps, [step.times for step in cnet.steps], cnet_weight)
    mesh.add_all(sentences, 1 - cnet_weight)
    return mesh.cnet()


class _Mesh:
    """A cnet under construction. Each step's scores sum to `mass`."""

    def __init__(self, steps: list[dict[str, float]], times: list[Times | None], mass: float) -> None:
        self.steps, self.times, self.mass = steps, times, mass

    def add_all(self, sentences: Iterable[Sentence], share: float) -> None:
        merged: dict[tuple[str, ...], float] = {}
        for words, weight in sentences:
            merged[tuple(words)] = merged.get(tuple(words), 0.0) + weight
        total = sum(merged.values())
        for words, weight in sorted(merged.items(), key=lambda pair: -pair[1]):
            if weight * share > 0:
                self._add(words, share * weight / total)

    def cnet(self) -> Cnet:
        ranked = (sorted(step.items(), key=lambda pair: -pair[1]) for step in self.steps)
        scaled = ([(word, score / self.mass) for word, score in step if score > 0] for step in ranked)
        return Cnet.from_scores(scaled, self.times)

    def _add(self, words: Sequence[str], weight: float) -> None:
        steps, times = [], []
        for index, word in self._align(words):
            step = {EPSILON: self.mass} if index is None else self.steps[index]
            step[word] = step.get(word, 0.0) + weight
            steps.append(step)
            times.append(None if index is None else self.times[index])
        self.steps, self.times, self.mass = steps, times, self.mass + weight

    def _align(self, words: Sequence[str]) -> list[tuple[int | None, str]]:
        """Pairs of a step (None for a new one) and its word, with the fewest expected word errors."""
        positions: dict[str, list[int]] = {}
        for position, word in enumerate(words):
            positions.setdefault(normalise(word, False), []).append(position)
        place = np.full((len(self.steps), len(words)), 1 - _RIVAL_DISCOUNT)
        skip = np.ones(len(self.steps))
        for index, step in enumerate(self.steps):
            for word, score in step.items():
                key = normalise(word, False)
                if key == EPSILON:
                    skip[index] -= score / self.mass
                for position in positions.get(key, ()):
                    place[index, position] -= score / self.mass

        inserted = np.arange(len(words) + 1.0)
        cost = np.empty((len(self.steps) + 1, len(words) + 1))
        cost[0] = inserted
        for index in range(len(self.steps)):
            row = cost[index] + skip[index]
            np.minimum(row[1:], cost[index, :-1] + place[index], out=row[1:])
            cost[index + 1] = np.minimum.accumulate(row - inserted) + inserted

        pairs: list[tuple[int | None, str]] = []
        index, position = len(self.steps), len(words)
        while index or position:
            here = cost[index, position] + 1e-9
            if index and position and cost[index - 1, position - 1] + place[index - 1, position - 1] <= here:
                index, position = index - 1, position - 1
                pairs.append((index, words[position]))
            elif index and cost[index - 1, position] + skip[index - 1] <= here:
                index -= 1
                pairs.append((index, EPSILON))
            else:
                position -= 1
                pairs.append((None, words[position]))
        return pairs[::-1]
