"""The best paths of a cnet, and how many it holds.

A path takes one hypothesis from each step. Silence and noise marks count as ε, as does the mass that
a step lacks, so that paths differ in their words and not in how the recogniser spells a pause.
"""

import heapq
import math
from collections.abc import Iterator
from itertools import count, islice

from msgspec import Struct

from tracker.dialog import EPSILON, Cnet
from tracker.dialog.cleaning import COMPLETE_MASS
from tracker.dialog.words import normalise

_Options = list[tuple[str, float]]
# Where a path leaves the best one: a step, the option taken there, and the earlier departures.
_Departure = tuple[int, int, "_Departure | None"]


class Path(Struct, frozen=True):
    """`choices` has a word or ε for each step of the cnet."""

    choices: tuple[str, ...]
    log_probability: float

    @property
    def words(self) -> list[str]:
        return [word for word in self.choices if word != EPSILON]

    @property
    def probability(self) -> float:
        return math.exp(self.log_probability)


def path_count(cnet: Cnet) -> int:
    return math.prod(len(options) for options in _options(cnet))


def best_paths(cnet: Cnet, limit: int) -> list[Path]:
    """The most probable paths, best first."""
    steps = _options(cnet)
    paths = []
    for log_probability, departure in islice(_ranked(steps), limit):
        choices = [options[0][0] for options in steps]
        while departure:
            step, option, departure = departure
            choices[step] = steps[step][option][0]
        paths.append(Path(tuple(choices), log_probability))
    return paths


def paths_to_cover(cnet: Cnet, share: float, limit: int) -> int | None:
    """How long an n-best list must be to hold `share` of the probability. None if longer than `limit`."""
    covered = 0.0
    for length, (log_probability, _) in enumerate(islice(_ranked(_options(cnet)), limit), 1):
        covered += math.exp(log_probability)
        if covered >= share - 1e-9:
            return length
    return None


def words_left_out(cnet: Cnet, paths: list[Path]) -> list[tuple[str, float]]:
    """The cnet's words that none of the paths has, each with its best score, highest first."""
    used = {word for path in paths for word in path.choices} | {EPSILON}
    scores: dict[str, float] = {}
    for options in _options(cnet):
        for word, score in options:
            if word not in used:
                scores[word] = max(score, scores.get(word, 0.0))
    return sorted(scores.items(), key=lambda pair: -pair[1])


def _options(cnet: Cnet) -> list[_Options]:
    """Each step's words with scores above 0 that sum to 1, best first. Ties go by spelling."""
    steps = []
    for step in cnet.steps:
        scores: dict[str, float] = {}
        for each in step.hypotheses:
            word = EPSILON if normalise(each.word, False) == EPSILON else each.word
            scores[word] = scores.get(word, 0.0) + each.score
        if (mass := sum(scores.values())) < COMPLETE_MASS:
            scores[EPSILON] = scores.get(EPSILON, 0.0) + 1 - mass
            mass = 1.0
        options = [(word, score / mass) for word, score in scores.items() if score / mass > 0]
        steps.append(sorted(options, key=lambda pair: (-pair[1], pair[0].lower())))
    return steps


def _ranked(steps: list[_Options]) -> Iterator[tuple[float, _Departure | None]]:
    """Every path once, best first. Each adds at most three to the queue, however long the cnet is."""

    def loss(step: int, option: int) -> float:
        return math.log(steps[step][0][1]) - math.log(steps[step][option][1])

    best = sum(math.log(options[0][1]) for options in steps)
    yield best, None
    doubtful = sorted(
        (step for step, options in enumerate(steps) if len(options) > 1), key=lambda s: loss(s, 1)
    )
    queue: list[tuple[float, int, int, int, float, _Departure | None]] = []
    tie_breaker = count()

    def offer(place: int, option: int, earlier_loss: float, earlier: _Departure | None) -> None:
        if place < len(doubtful) and option < len(steps[doubtful[place]]):
            total = earlier_loss + loss(doubtful[place], option)
            heapq.heappush(queue, (total, next(tie_breaker), place, option, earlier_loss, earlier))

    offer(0, 1, 0.0, None)
    while queue:
        total, _, place, option, earlier_loss, earlier = heapq.heappop(queue)
        departure = (doubtful[place], option, earlier)
        yield best - total, departure
        offer(place, option + 1, earlier_loss, earlier)
        offer(place + 1, 1, total, departure)
        if option == 1:
            offer(place + 1, 1, earlier_loss, earlier)
