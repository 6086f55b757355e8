"""A survey as a table of turns, for one slot or for the joint goal, and filters on it."""

import math
from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from tracker.analysis.causes import Cause
from tracker.analysis.surveys import Decision, Survey, SurveyedTurn
from tracker.dialog.words import normalise
from tracker.errors import InputError, quoted


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    SAVED = "saved"  # Right, where the baseline is wrong.
    SPOILT = "spoilt"  # Wrong, where the baseline is right.
    DIFFERENT = "different"  # Not what the baseline says. This one needs no labels.


class Row(Struct, frozen=True, gc=False):
    """`right` and `baseline_right` are None where the turn does not count."""

    turn: SurveyedTurn
    decisions: tuple[Decision, ...]
    confidence: float
    right: bool | None
    baseline: tuple[Decision, ...] = ()
    baseline_right: bool | None = None

    @property
    def errors(self) -> list[Decision]:
        return [each for each in self.decisions if each.is_wrong] if self.right is False else []

    @property
    def disputed(self) -> list[Decision]:
        """The decisions that differ from the baseline's."""
        others = {each.slot: each.value for each in self.baseline}
        return [each for each in self.decisions if others.get(each.slot, each.value) != each.value]

    def has(self, outcome: Outcome) -> bool:
        match outcome:
            case Outcome.RIGHT:
                return self.right is True
            case Outcome.WRONG:
                return self.right is False
            case Outcome.SAVED:
                return self.right is True and self.baseline_right is False
            case Outcome.SPOILT:
                return self.right is False and self.baseline_right is True
            case Outcome.DIFFERENT:
                return bool(self.disputed)


class Filter(Struct, frozen=True):
    """`words` must all be in the turn's cnet, at any score, or in its transcript.

    `cause`, `first_cause` and `confusion` (slot, gold value, believed value) each ask for such an error.
    """

    outcome: Outcome | None = None
    lowest: float = 0.0
    highest: float = 1.0
    words: str = ""
    cause: Cause | None = None
    first_cause: Cause | None = None
    confusion: tuple[str, str, str] | None = None

    def apply(self, table: Iterable[Row]) -> list[Row]:
        words = [f" {normalise(word, False)} " for word in self.words.split()]
        asks_for_error = self.cause or self.first_cause or self.confusion
        return [
            row
            for row in table
            if self.lowest <= row.confidence <= self.highest
            and (self.outcome is None or row.has(self.outcome))
            and all(word in row.turn.words for word in words)
            and (not asks_for_error or any(map(self.matches_error, row.errors)))
        ]

    def matches_error(self, error: Decision) -> bool:
        return (
            self.cause in (None, error.cause)
            and self.first_cause in (None, error.first_cause)
            and self.confusion in (None, (error.slot, error.gold, error.value))
        )


def rows(survey: Survey, slot: str | None = None, baseline: Survey | None = None) -> list[Row]:
    """With no slot, the joint goal: right when every slot is, with the product of their beliefs."""
    if slot is not None and slot not in survey.slots:
        raise InputError(f"there is no slot {quoted(slot)}; the survey has {', '.join(survey.slots)}")
    if baseline and len(baseline.turns) != len(survey.turns):
        raise InputError("the baseline must cover the same dialogs")
    table = []
    for index, turn in enumerate(survey.turns):
        own, right = _verdict(turn, slot)
        other = _verdict(baseline.turns[index], slot) if baseline else ((), None)
        table.append(Row(turn, own, math.prod([each.belief for each in own]), right, *other))
    return table


def _verdict(turn: SurveyedTurn, slot: str | None) -> tuple[tuple[Decision, ...], bool | None]:
    decisions = (
        turn.decisions if slot is None else tuple(each for each in turn.decisions if each.slot == slot)
    )
    counts = bool(turn.counted) if slot is None else slot in turn.counted
    return decisions, all(each.value == each.gold for each in decisions) if counts else None
