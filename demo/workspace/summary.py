"""How far to trust a result: word error rates."""

from collections.abc import Iterable
from functools import lru_cache

from tracker.dialog import Dialog
from tracker.dialog.references import WordErrors, turn_errors
from tracker.phrasing import counted

# An edit changes one turn, and the rest need no aligning again.
_turn_errors = lru_cache(maxsize=256)(turn_errors)


def total_errors(dialogs: Iterable[Dialog]) -> WordErrors:
    turns = (turn for dialog in dialogs for turn in dialog.turns if turn.transcript is not None)
    return sum(map(_turn_errors, turns), WordErrors())


def errors_sentence(errors: WordErrors, where: str) -> str:
    return (
        f"Word error rate in {where} ({counted(errors.words, 'word')}): "
        f"best path {errors.best_rate:.1%}, oracle {errors.oracle_rate:.1%}."
    )
