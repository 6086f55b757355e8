"""The words of a user's own tracker, which a recogniser should listen for."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from tracker.beliefs import DONTCARE, NONE, Ontology
from tracker.dialog import Cnet
from tracker.dialog.words import normalise, spoken_words
from tracker.speech.patterns import CHOICES
from tracker.speech.pronunciation import said_numbers

_NUMBER_AND_UNIT = re.compile(r"([\d:.]+)([^\W\d]\D*)")
_RESTAURANT_VALUES = {value for name in ("food", "area", "price") for value in CHOICES[name].split("|")}


class _Vocabulary(Protocol):
    words: tuple[str, ...]


class Tracker(Protocol):
    @property
    def ontology(self) -> Ontology: ...

    @property
    def vocabulary(self) -> _Vocabulary: ...


@dataclass(frozen=True)
class Domain:
    """`values` has each slot's named values, as its labels spell them."""

    values: tuple[tuple[str, ...], ...]
    words: frozenset[str]

    @classmethod
    def of(cls, model: Tracker) -> "Domain | None":
        """None for a tracker of DSTC2's restaurants, since those have a language model of their own."""
        values = tuple(
            tuple(value for value in named if value not in (NONE, DONTCARE))
            for named in model.ontology.goals.values()
        )
        if all(_RESTAURANT_VALUES.issuperset(named) for named in values) and "food" in model.ontology.goals:
            return None
        return cls(
            values, frozenset(word for word in model.vocabulary.words if normalise(word, False) == word)
        )

    @cached_property
    def numerals(self) -> dict[str, str]:
        """The better spelling of each number, `three` or `3`: that of the values, or else the one known."""
        in_values = {word for values in self.values for value in values for word in spoken_words(value)}

        def rank(word: str) -> tuple[bool, bool]:
            return word in in_values, word in self.words

        pairs = ((str(number), said_numbers(str(number))[0]) for number in (*range(20), *range(20, 100, 10)))
        return {
            worse: better
            for pair in pairs
            for better, worse in (pair, pair[::-1])
            if rank(better) > rank(worse)
        }

    def with_numerals(self, cnet: Cnet) -> Cnet:
        steps = ([(self._respelt(word), score) for word, score in step.items()] for step in cnet.scores())
        return Cnet.from_scores(steps, [step.times for step in cnet.steps])

    def _respelt(self, word: str) -> str:
        """Whisper writes "7pm". With a hyphen in it, the tracker reads the two words that it knows."""
        key = normalise(word, False)
        parts = _NUMBER_AND_UNIT.fullmatch(word)
        if parts and key not in self.words and self.words.issuperset(map(normalise, parts.groups())):
            return "-".join(parts.groups())
        return self.numerals.get(key, word)
