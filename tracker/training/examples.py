"""Labelled dialogs as arrays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tracker.beliefs import NONE, Ontology, spelt_as
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.words import spoken_words
from tracker.model.batch import Codes, Ints
from tracker.model.tokens import CleanTurn, clean_turn
from tracker.model.vocabulary import Vocabulary
from tracker.trace import Floats

UNLABELLED = -100

# Rarer words are read as the unknown word, which teaches the model what to do with it.
_LEAST_WORD_COUNT = 2


class Example(NamedTuple):
    codes: Codes
    goals: Ints  # [turn, slot]: the index of the gold value, or UNLABELLED
    requests: Floats  # [turn, request]: 0, 1 or UNLABELLED


def cleaned(dialog: Dialog, ontology: Ontology, cleaning: Cleaning) -> list[CleanTurn]:
    """A value such as `sci-fi` is one word in the acts, so it stays one word when the user says it."""
    known = value_words(ontology)
    return [clean_turn(turn, ontology.goals, cleaning, known) for turn in dialog.turns]


def value_words(ontology: Ontology) -> frozenset[str]:
    return _words_of(tuple(ontology.goals.values()))


@cache
def _words_of(slots: tuple[tuple[str, ...], ...]) -> frozenset[str]:
    return frozenset(word for values in slots for value in values for word in spoken_words(value))


def build_vocabulary(dialogs: Iterable[Sequence[CleanTurn]], ontology: Ontology) -> Vocabulary:
    """Every value's words are in it, so that value swapping can teach the values that training lacks."""
    counts = Counter(
        each.word for turns in dialogs for turn in turns for step in turn.steps for each in step.hypotheses
    )
    words = {word for word, count in counts.items() if count >= _LEAST_WORD_COUNT}
    return Vocabulary(sorted(words | value_words(ontology)))


def labels(dialog: Dialog, ontology: Ontology) -> tuple[Ints, Floats]:
    """A turn with goals and no list of requests has no requests."""
    goals = np.full((len(dialog.turns), len(ontology.goals)), UNLABELLED, np.int64)
    requests = np.full((len(dialog.turns), len(ontology.requests)), UNLABELLED, np.float32)
    for index, turn in enumerate(dialog.turns):
        if turn.goals is not None:
            gold = ontology.gold(turn.goals)
            for column, (slot, values) in enumerate(ontology.goals.items()):
                if (value := gold.get(slot, NONE)) in values:
                    goals[index, column] = values.index(value)
        if turn.goals is not None or turn.requests is not None:
            asked = {spelt_as(ontology.requests, slot) for slot in turn.requests or ()}
            requests[index] = [slot in asked for slot in ontology.requests]
    return goals, requests
