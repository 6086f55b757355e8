"""Words and beliefs as they stand in a sentence, short enough for a slide."""

from collections.abc import Sequence

from demo.screens.present.verdicts import held
from tracker.beliefs import Beliefs
from tracker.dialog import EPSILON
from tracker.figures.story import Reading
from tracker.figures.svg import fitted


def brief(text: str, letters: int = 22) -> str:
    """Cut by width, since some scripts are twice as wide as others."""
    return fitted(text, letters * 0.55, 1)


def quote(word: str) -> str:
    return "ε (no word)" if word == EPSILON else f"“{brief(word)}”"


def verdict(beliefs: Beliefs, slot: str) -> str:
    """Such as: food = thai (0.93). A top value under 0.5 is called a guess."""
    if slot not in beliefs.goals:
        asked = [f"{brief(name)} ({beliefs.requests[name]:.2f})" for name in sorted(held(beliefs, slot))]
        return f"a request for {listed(asked, 2)}" if asked else "no request"
    return "a guess of " * beliefs.is_unsure(slot) + _top(beliefs, slot)


def believes(beliefs: Beliefs, slot: str) -> str:
    if slot not in beliefs.goals:
        return f"hears {verdict(beliefs, slot)}"
    return f"{'only guesses' if beliefs.is_unsure(slot) else 'believes'} {_top(beliefs, slot)}"


def reads(reading: Reading) -> str:
    return f"{brief(reading.name)} ({reading.probability:.2f})"


def listed(items: Sequence[str], most: int = 3) -> str:
    shown = [*items[:most], *([f"{len(items) - most:,} more"] if len(items) > most else [])]
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def _top(beliefs: Beliefs, slot: str) -> str:
    value = beliefs.top(slot)
    return f"{brief(slot)} = {brief(value)} ({beliefs.goals[slot][value]:.2f})"
