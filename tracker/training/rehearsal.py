"""Dialogs on which a model being tuned must go on believing what it believed. They need no labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tracker.beliefs import Ontology
from tracker.corpora.dstc2.calls import TRACKED_GOALS
from tracker.dialog.words import spoken_words
from tracker.errors import InputError
from tracker.model.batch import Batch, Codes
from tracker.model.model import Model
from tracker.model.network import Network
from tracker.model.vocabulary import EPSILON_ID
from tracker.training.everyday.source import EverydaySource
from tracker.training.growing import outputs
from tracker.training.swapping import renamed

_ROOM, _DRILL_SHARE = 40, 0.2
_SCRAMBLED_SHARE, _SCRAMBLED_WORDS = 0.15, 0.4
_STAND_IN_SHARE = 0.4


class Lesson(NamedTuple):
    codes: Codes
    beliefs: Tensor  # [turn, output]


class _Value(NamedTuple):
    column: int
    words: list[int]


@torch.no_grad()
def believed(network: Network, dialogs: Sequence[Codes]) -> list[Lesson]:
    batch = Batch(dialogs)
    beliefs = network.probabilities(network(batch).logits).split(batch.turn_counts.tolist())
    return list(map(Lesson, dialogs, beliefs))


class Rehearsal:
    """Generated calls, if the model is for restaurants, and the user's dialogs with their words scrambled.

    `model` is `old`, grown.
    """

    def __init__(self, old: Model, model: Model, own: Sequence[Codes], seed: int) -> None:
        self._own, self._random = own, np.random.default_rng(seed)
        # The calls say nothing of a slot that an earlier tuning added.
        goals = {slot: values for slot, values in old.ontology.goals.items() if slot in TRACKED_GOALS}
        try:
            self._calls: EverydaySource | None = EverydaySource(
                Ontology(goals, ()), old.vocabulary, old.cleaning, f"{seed} rehearsal"
            )
        except InputError:
            self._calls = None
        self._known = len(old.vocabulary)
        self._old: dict[int, tuple[str, _Value]] = {}
        self._new: dict[str, list[_Value]] = {}
        for (slot, name), column in outputs(model.ontology).items():
            if name is None or name in model.ontology.goals[slot][:2] or not spoken_words(name):
                continue
            value = _Value(column, model.vocabulary.ids(spoken_words(name)))
            if name not in old.ontology.goals.get(slot, ()):
                self._new.setdefault(slot, []).append(value)
            elif len(value.words) == 1:
                self._old[value.words[0]] = slot, value
        self._names = np.array(list(self._old) or [EPSILON_ID])

    def dialogs(self, count: int) -> list[Codes]:
        return [
            self._calls.example(_ROOM, _DRILL_SHARE).codes
            if self._calls and self._random.random() > _SCRAMBLED_SHARE
            else self._scrambled(self._own[int(self._random.integers(len(self._own)))])
            for _ in range(count)
        ]

    def lessons(self, teacher: Network, count: int) -> list[Lesson]:
        return list(map(self._with_a_new_value, believed(teacher, self.dialogs(count))))

    def _scrambled(self, codes: Codes) -> Codes:
        """Old values become other values, so the sentence still makes sense. No new word is left."""
        random, words = self._random, codes.words
        is_name = np.isin(words, self._names) | (words >= self._known)
        words = np.where(is_name, random.choice(self._names, len(words)), words)
        is_lost = (random.random(len(words)) < random.random() * _SCRAMBLED_WORDS) & (words != EPSILON_ID)
        return codes._replace(words=np.where(is_lost, random.integers(self._known, size=len(words)), words))

    def _with_a_new_value(self, lesson: Lesson) -> Lesson:
        """A new value takes an old one's place, in words and beliefs, and so is met in every wording."""
        said = (self._old.get(word) for word in lesson.codes.words.tolist())
        choices = [each for each in said if each and each[0] in self._new]
        if not choices or self._random.random() > _STAND_IN_SHARE:
            return lesson
        slot, old = choices[self._random.integers(len(choices))]
        new = self._new[slot][self._random.integers(len(self._new[slot]))]
        beliefs = lesson.beliefs.clone()
        beliefs[:, [old.column, new.column]] = beliefs[:, [new.column, old.column]]
        return Lesson(renamed(lesson.codes, [(old.words, new.words)]), beliefs)
