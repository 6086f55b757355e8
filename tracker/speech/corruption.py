"""Simulated recognition: text becomes cnets with rivals that sound alike, and scores shaped like DSTC2's."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from tracker import limits
from tracker.dialog import EPSILON, Cnet, Dialog, Turn
from tracker.dialog.references import turn_errors
from tracker.dialog.words import normalise
from tracker.errors import InputError
from tracker.speech.sound_alikes import SoundAlikes


class Outcome(Enum):
    """What a step's top hypothesis is. In a PAUSE nothing was said, and ε is on top."""

    RIGHT = auto()
    SUBSTITUTION = auto()
    DELETION = auto()
    INSERTION = auto()
    PAUSE = auto()


class _Shape(NamedTuple):
    """Deciles of the top score and of the number of hypotheses; how often the truth, and ε, are rivals."""

    top_scores: tuple[float, ...]
    sizes: tuple[int, ...]
    has_truth: float
    has_epsilon: float


# Measured on DSTC2's training cnets, cleaned as models read them. The `corruption` benchmark compares.
_SHAPES = {
    Outcome.RIGHT: _Shape(
        (0.4, 0.79, 0.93, 0.978, 0.994, 0.9985, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 2, 2, 2, 3, 4, 7), 0, 0.66
    ),
    Outcome.SUBSTITUTION: _Shape(
        (0.3, 0.43, 0.53, 0.59, 0.67, 0.75, 0.82, 0.88, 0.94, 0.985, 1),
        (1, 2, 2, 3, 3, 4, 5, 5, 6, 8, 11),
        0.43,
        0.58,
    ),
    Outcome.DELETION: _Shape(
        (0.35, 0.54, 0.64, 0.74, 0.81, 0.86, 0.9, 0.94, 0.97, 0.993, 0.998),
        (2, 2, 2, 2, 2, 2, 3, 3, 4, 5, 8),
        0.6,
        0,
    ),
    Outcome.INSERTION: _Shape(
        (0.3, 0.45, 0.52, 0.58, 0.65, 0.72, 0.8, 0.9, 0.97, 0.998, 1),
        (1, 2, 2, 3, 3, 4, 5, 5, 6, 7, 11),
        0.8,
        0,
    ),
    Outcome.PAUSE: _Shape(
        (0.45, 0.72, 0.87, 0.94, 0.968, 0.983, 0.991, 0.995, 0.997, 0.998, 0.9989),
        (2, 2, 2, 2, 2, 2, 3, 3, 3, 5, 8),
        0,
        0,
    ),
}
_ERRORS = {Outcome.SUBSTITUTION: 0.49, Outcome.DELETION: 0.25, Outcome.INSERTION: 0.26}
_PAUSES_A_WORD = 0.79
# How often the truth, if it is a rival at all, is the strongest.
_TRUTH_SECOND = 0.75
# The shape of the gamma distribution of turns' difficulty. Errors come in bursts, and many turns have none.
_EVENNESS = 1.0
_FAINTEST = 0.001
_DECILES = np.linspace(0, 1, 11)
_SHORT_WORDS = ("a", "the", "and", "in", "i", "it", "to", "is", "of", "that")
_TRIES = 10
_OUTER_PUNCTUATION = re.compile(r"^\W+|\W+$")


class _Plan(NamedTuple):
    """One step. `near` is the word that its rivals sound like."""

    outcome: Outcome
    truth: str
    top: str
    near: str


def corrupt(dialogs: Sequence[Dialog], word_error_rate: float, seed: int = 1) -> list[Dialog]:
    """Each turn's transcript, or else its best path, is what was said. It stays as the transcript."""
    if not 0 <= word_error_rate <= 1:
        raise InputError(f"the word error rate must be from 0 to 1, such as 0.25, not {word_error_rate:g}")
    if seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")
    turns = [_with_transcript(turn) for dialog in dialogs for turn in dialog.turns]
    said = [_words(turn.transcript or "") for turn in turns]
    if not any(said):
        raise InputError("there are no words to corrupt")
    limits.ALIGNED_WORDS.check(max(map(len, said)))
    random = np.random.default_rng(seed)
    simulator = _Simulator(SoundAlikes(word for words in said for word in words), random)
    heard = (
        replace(turn, cnet=simulator.cnet(words, wrong))
        for turn, words, wrong in zip(turns, said, _wrong_words(said, word_error_rate, random), strict=True)
    )
    label = (
        f"Simulated from text, not recognised: {word_error_rate * 100:g}% word errors, seed {seed}, "
        f"rivals by {'pronunciation' if simulator.alikes.has_dictionary else 'spelling'}."
    )
    return [
        Dialog(dialog.id, tuple(next(heard) for _ in dialog.turns), f"{label} {dialog.source}".strip())
        for dialog in dialogs
    ]


def _with_transcript(turn: Turn) -> Turn:
    return turn if turn.transcript is not None else replace(turn, transcript=" ".join(turn.cnet.best_path()))


def _words(text: str) -> list[str]:
    spoken = (word.lower() for word in text.split() if normalise(word, False) != EPSILON)
    return [word if word.startswith("<") else _OUTER_PUNCTUATION.sub("", word) or word for word in spoken]


def _wrong_words(said: Sequence[list[str]], rate: float, random: np.random.Generator) -> list[list[bool]]:
    """For each turn, which words have an error. Their number over all turns is exact."""
    lengths = [len(words) for words in said]
    waits = random.exponential(size=sum(lengths)) / np.repeat(
        random.gamma(_EVENNESS, size=len(said)), lengths
    )
    wrong = waits.argsort().argsort() < round(rate * len(waits))
    return [each.tolist() for each in np.split(wrong, np.cumsum(lengths)[:-1])]


class _Simulator:
    def __init__(self, alikes: SoundAlikes, random: np.random.Generator) -> None:
        self.alikes, self.random = alikes, random

    def cnet(self, words: Sequence[str], wrong: Sequence[bool]) -> Cnet:
        # An insertion and a deletion close together count as one error, so such a draw is made again.
        for _ in range(_TRIES):
            plans = [plan for pair in zip(words, wrong, strict=True) for plan in self._plans(*pair)]
            best_path = Cnet.from_text(" ".join(plan.top for plan in plans))
            if turn_errors(Turn(best_path, transcript=" ".join(words))).best == sum(wrong):
                break
        return Cnet.from_scores(map(self._step, plans))

    def _plans(self, word: str, wrong: bool) -> list[_Plan]:
        outcome = Outcome.RIGHT
        if wrong:
            outcome = list(_ERRORS)[self.random.choice(len(_ERRORS), p=list(_ERRORS.values()))]
        plans = [_Plan(Outcome.RIGHT, word, word, word)]
        if outcome is Outcome.SUBSTITUTION:
            plans = [_Plan(outcome, word, self._rival(word), word)]
        elif outcome is Outcome.DELETION:
            plans = [_Plan(outcome, word, EPSILON, word)]
        elif outcome is Outcome.INSERTION:
            stray = self._stray(word)
            plans.insert(self.random.integers(2), _Plan(outcome, EPSILON, stray, stray))
        if self.random.random() < _PAUSES_A_WORD:
            plans.insert(self.random.integers(2), _Plan(Outcome.PAUSE, EPSILON, EPSILON, self._stray(word)))
        return plans

    def _rival(self, word: str) -> str:
        return self.alikes.draw(word, 1, self.random)[0]

    def _stray(self, neighbour: str) -> str:
        """A word heard where none was said: a short one, or an echo of its neighbour."""
        if self.random.random() < 0.5:
            return self._rival(neighbour)
        return _SHORT_WORDS[self.random.integers(len(_SHORT_WORDS))]

    def _step(self, plan: _Plan) -> dict[str, float]:
        shape, random = _SHAPES[plan.outcome], self.random
        sureness = random.random()
        top = float(np.interp(sureness, _DECILES, shape.top_scores))
        size = round(np.interp(1 - sureness + random.normal(0, 0.1), _DECILES, shape.sizes))
        rivals = [plan.near] if plan.outcome is Outcome.PAUSE else []
        rivals += self.alikes.draw(plan.near, size + 1, random) if top < 1 else []
        if random.random() < shape.has_epsilon:
            rivals.insert(min(random.geometric(0.45) - 1, max(size - 2, 0)), EPSILON)
        if random.random() < shape.has_truth:
            rivals.insert(min(random.geometric(_TRUTH_SECOND) - 1, max(size - 2, 0)), plan.truth)
        rivals = [word for word in dict.fromkeys(rivals) if word != plan.top][: max(size - 1, 1)]

        shares = np.sort(random.dirichlet(np.full(len(rivals), 0.6)))[::-1]
        scores = np.minimum((1 - top) * shares, 0.95 * top)
        kept = {word: float(score) for word, score in zip(rivals, scores, strict=True) if score >= _FAINTEST}
        mass = top + sum(kept.values())
        kept = {word: round(score / mass, 4) for word, score in kept.items()}
        return {plan.top: round(1 - sum(kept.values()), 4), **kept}
