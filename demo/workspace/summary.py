"""How far to trust a result: the words that the model does not know, and word error rates."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from tracker.dialog import EPSILON, Dialog
from tracker.dialog.references import WordErrors, turn_errors
from tracker.dialog.words import normalise
from tracker.model import Model
from tracker.phrasing import counted

# From here on, the beliefs say more about the unknown-word embedding than about what was said.
OUT_OF_DOMAIN = 0.3

# An edit changes one turn, and the rest need no aligning again.
_turn_errors = lru_cache(maxsize=256)(turn_errors)


def word_masses(dialogs: Iterable[Dialog]) -> dict[str, float]:
    """Each word's total score, so that faint rivals count for little."""
    masses: dict[str, float] = {}
    for step in (step for dialog in dialogs for turn in dialog.turns for step in turn.cnet.steps):
        for each in step.hypotheses:
            if (word := normalise(each.word)) != EPSILON:
                masses[word] = masses.get(word, 0.0) + each.score
    return masses


def unknown_share(masses: Mapping[str, float], model: Model) -> float:
    unknown = sum(mass for word, mass in masses.items() if not model.knows(word))
    return unknown / sum(masses.values()) if unknown else 0.0


def unknown_sentence(share: float, whose: str) -> str:
    if not share:
        return f"The model knows all of {whose} words."
    amount = f"{share:.0%}" if share >= 0.01 else "under 1%"
    text = f"The model does not know {amount} of {whose} words, by score."
    return f"{text} Its beliefs may be noise." if share >= OUT_OF_DOMAIN else text


def total_errors(dialogs: Iterable[Dialog]) -> WordErrors:
    turns = (turn for dialog in dialogs for turn in dialog.turns if turn.transcript is not None)
    return sum(map(_turn_errors, turns), WordErrors())


def errors_sentence(errors: WordErrors, where: str) -> str:
    return (
        f"Word error rate in {where} ({counted(errors.words, 'word')}): "
        f"best path {errors.best_rate:.1%}, oracle {errors.oracle_rate:.1%}."
    )
