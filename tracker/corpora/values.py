"""A user's lists of each slot's values, and matching them with labels in any letter case."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from tracker.beliefs import DONTCARE, NONE
from tracker.dialog import Dialog, Turn
from tracker.dialog.words import INVISIBLE
from tracker.errors import InputError, in_file, quoted
from tracker.formats import Source
from tracker.formats.core.json_values import record

Values = Mapping[str, Sequence[str]]


def read_values(path: Path) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    with in_file(path):
        try:
            lists = [record(each, dict[str, list[str | int | float]]) for each in Source.open(path).json]
        except InputError as error:
            raise InputError(f'expected JSON like {{"slot": ["value", …], …}}: {error.cause}') from None
        for slot, named in (pair for each in lists for pair in each.items()):
            texts = [" ".join(INVISIBLE.sub("", str(each)).split()) for each in named]
            if "" in texts:
                raise InputError(f"value {texts.index('') + 1} of the slot {quoted(slot)} is empty")
            values.setdefault(slot.strip(), []).extend(texts)
    return values


class Spellings:
    """Each slot, value and request is spelt as it was first met."""

    def __init__(self, values: Values) -> None:
        self._slots: dict[str, str] = {}
        self._values: dict[tuple[str, str], str] = {}
        self._requests: dict[str, str] = {}
        self.goals = {self.goal(slot, value) for slot, named in values.items() for value in named}

    def goal(self, slot: str, value: str) -> tuple[str, str]:
        slot, key = self._slots.setdefault(_folded(slot), slot), _folded(value)
        return slot, key if key in (NONE, DONTCARE) else self._values.setdefault((slot, key), value)

    def respelt(self, dialogs: Iterable[Dialog]) -> list[Dialog]:
        def turn(each: Turn) -> Turn:
            goals = tuple(self.goal(*goal) for goal in each.goals or ())
            requests = tuple(self._requests.setdefault(_folded(slot), slot) for slot in each.requests or ())
            return replace(each, goals=each.goals and goals, requests=each.requests and requests)

        return [replace(dialog, turns=tuple(map(turn, dialog.turns))) for dialog in dialogs]


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).casefold().split())
