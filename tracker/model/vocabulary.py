"""The words that a model has embeddings for."""

from collections.abc import Iterable

from tracker.dialog import EPSILON
from tracker.dialog.words import UNKNOWN

UNKNOWN_ID, EPSILON_ID = 0, 1


class Vocabulary:
    def __init__(self, words: Iterable[str]) -> None:
        self.words = tuple(dict.fromkeys((UNKNOWN, EPSILON, *words)))
        self._ids = {word: id for id, word in enumerate(self.words)}

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self._ids and word != UNKNOWN

    def ids(self, words: Iterable[str]) -> list[int]:
        return [self._ids.get(word, UNKNOWN_ID) for word in words]
