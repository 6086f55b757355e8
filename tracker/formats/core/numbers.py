"""Numbers as people and programs write them."""

import math
import re
import unicodedata
from collections.abc import Sequence

from tracker.dialog.scores import checked_probability, hundredth
from tracker.errors import InputError, quoted

NUMBER = r"[-+−]?(?:\d++(?:[.,]\d*+)?|[.,]\d++)(?:[eE][-+]?\d++)?"
NUMBER_OR_NOT_FINITE = rf"(?:{NUMBER}|[-+]?(?i:nan|inf|infinity))"
_NUMBER = re.compile(NUMBER)


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def number(text: str) -> float:
    """A finite number, with a decimal point or comma. `60%` is 0.6."""
    plain = unicodedata.normalize("NFKC", text).strip().removeprefix("'")
    try:
        # Python would skip the underscore in 1_0.
        value = float(plain.removesuffix("%").replace(",", ".").replace("−", "-").replace("_", "?"))
    except ValueError:
        raise InputError(f"{quoted(text)} is not a number" if plain else "a number is missing") from None
    if not math.isfinite(value):
        raise InputError(f"{quoted(text)} is not a finite number")
    return hundredth(value) if plain.endswith("%") else value


def whole_number(text: str) -> int:
    """A count or index, from 0."""
    value = number(text)
    if value < 0 or not value.is_integer():
        raise InputError(f"{quoted(text)} is not a whole number from 0 up")
    return int(value)


def seconds(text: str) -> float:
    """A time as 1.5, 1.5s or 00:00:01,500."""
    parts = text.strip().removesuffix("s").split(":", 2)[::-1]
    return round(sum(number(part) * 60**power for power, part in enumerate(parts)), 9)


def probability(text: str) -> float:
    return checked_probability(number(text))


def shares(scores: Sequence[float | None]) -> list[float]:
    """Rivals with no score share what the others leave."""
    share = max(1 - sum(filter(None, scores)), 0.0) / max(scores.count(None), 1)
    return [round(share, 12) if score is None else score for score in scores]


def written(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value)).removesuffix(".0")
