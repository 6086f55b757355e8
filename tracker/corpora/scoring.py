"""The challenge's metrics, accuracy and L2, under label scheme A."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple, TypeVar

from msgspec import Struct

from tracker.beliefs import NONE, Beliefs, spelt_as
from tracker.dialog import Dialog, Turn

Goals = Mapping[str, str]
Value = TypeVar("Value")


class Counted(Struct, frozen=True, array_like=True):
    """The goal slots mentioned up to a turn, and the requests pending at it."""

    goals: tuple[str, ...]
    requests: tuple[str, ...]


class Metric(Struct, frozen=True):
    """`n` counts what was scored. With nothing to score, the figures are None."""

    accuracy: float | None
    l2: float | None
    n: int


class Scores(Struct, frozen=True):
    joint: Metric
    requests: Metric
    goals: dict[str, Metric]


class Prediction(NamedTuple):
    """`joint` has probabilities of whole goals, with None for no goal. Without it, slots are independent."""

    beliefs: Beliefs
    joint: Sequence[tuple[frozenset[tuple[str, str]] | None, float]] | None = None


@dataclass
class _Tally:
    right: int = 0
    l2: float = 0.0
    n: int = 0

    def add(self, verdict: "_Verdict") -> None:
        self.right += verdict.is_right
        self.l2 += 1 - 2 * verdict.gold_probability + verdict.sum_of_squares
        self.n += 1

    def metric(self) -> Metric:
        return Metric(self.right / self.n, self.l2 / self.n, self.n) if self.n else Metric(None, None, 0)


class _Verdict(NamedTuple):
    is_right: bool
    gold_probability: float
    sum_of_squares: float


@dataclass
class Scorer:
    """Takes dialogs one at a time. `by_dialog` has the right and the counted joint goals of each."""

    slots: Sequence[str]
    by_dialog: list[tuple[int, int]] = field(default_factory=list)
    _joint: _Tally = field(default_factory=_Tally)
    _requests: _Tally = field(default_factory=_Tally)
    _goals: dict[str, _Tally] = field(default_factory=lambda: defaultdict(_Tally))

    def add(self, dialog: Dialog, predictions: Iterable[Prediction], schedule: Iterable[Counted]) -> None:
        right, counted = self._joint.right, self._joint.n
        for turn, prediction, counts in zip(dialog.turns, predictions, schedule, strict=True):
            if counts.goals:
                self._add_goals(dict(turn.goals or ()), prediction, counts.goals)
            gold = turn.requests or ()
            for slot in counts.requests:
                yes = prediction.beliefs.requests.get(slot, 0.0)
                self._requests.add(_judge([(True, yes), (False, 1 - yes)], spelt_as(gold, slot) in gold))
        self.by_dialog.append((self._joint.right - right, self._joint.n - counted))

    def scores(self) -> Scores:
        goals = {slot: self._goals[slot].metric() for slot in self.slots}
        return Scores(self._joint.metric(), self._requests.metric(), goals)

    def _add_goals(self, gold: Goals, prediction: Prediction, counted: Iterable[str]) -> None:
        verdicts = {
            slot: _judge(prediction.beliefs.goals.get(slot, {NONE: 1.0}).items(), gold.get(slot, NONE))
            for slot in self.slots
        }
        for slot in counted:
            self._goals[slot].add(verdicts[slot])
        if prediction.joint is not None:
            self._joint.add(_judge(prediction.joint, frozenset(gold.items()) or None))
        else:
            right, probabilities, squares = zip(*verdicts.values(), strict=True)
            self._joint.add(_Verdict(all(right), math.prod(probabilities), math.prod(squares)))


def schedule_1(turns: Iterable[Turn], slots: Sequence[str], requests: Sequence[str]) -> list[Counted]:
    """Every labelled turn counts, with every slot."""
    everything = Counted(tuple(slots), tuple(requests))
    return [Counted((), ()) if turn.goals is None else everything for turn in turns]


def _judge(scored: Collection[tuple[Value, float]], gold: Value) -> _Verdict:
    """As in the official scorer, the first wins a tie, and of a repeated gold value the weakest counts."""
    of_gold = min((p for value, p in scored if value == gold), default=0.0)
    others = math.hypot(*(p for value, p in scored if value != gold))
    return _Verdict(max(scored, key=itemgetter(1))[0] == gold, of_gold, others**2 + of_gold**2)
