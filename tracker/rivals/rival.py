"""A function as a tracker. What it returns is checked, and becomes beliefs like a model's."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any

from msgspec.structs import replace

from tracker.beliefs import NONE, Beliefs, BeliefsByTurn, Ontology, spelt_as
from tracker.dialog import Cnet, Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.structs import require_dialog
from tracker.errors import InputError, at, quoted
from tracker.phrasing import counted
from tracker.rivals.named import raised

_SHAPE = 'like {"food": "thai", "area": {"north": 0.7}, "requests": ["phone"]}'
_ROUNDING = 1e-4


@dataclass(frozen=True, eq=False, repr=False)
class Rival:
    """`function(dialog)` gives a dict for each turn. Its values need not be in `ontology`.

    It is given the cnets as their source has them, unless a threshold or the best path is asked for.
    `caveat` is something to know about its figures.
    """

    name: str
    function: Callable[[Dialog], Any]
    ontology: Ontology
    caveat: str = ""
    cleaning = Cleaning(threshold=0.0)

    def __repr__(self) -> str:
        return f"<Rival {self.name!r}>"

    def cleaning_for(self, threshold: float | None, cleaning: Cleaning | None = None) -> Cleaning:
        chosen = cleaning or self.cleaning
        return chosen if threshold is None else replace(chosen, threshold=threshold)

    def track_many(
        self, dialogs: Iterable[Dialog], threshold: float | None = None, *, cleaning: Cleaning | None = None
    ) -> Iterator[BeliefsByTurn]:
        return (self.track(dialog, threshold, cleaning=cleaning) for dialog in dialogs)

    def track(
        self, dialog: Dialog, threshold: float | None = None, *, cleaning: Cleaning | None = None
    ) -> BeliefsByTurn:
        require_dialog(dialog)
        if (cleaning := self.cleaning_for(threshold, cleaning)).threshold or cleaning.best_path_only:
            turns = tuple(replace(turn, cnet=_pruned(turn.cnet, cleaning)) for turn in dialog.turns)
            dialog = replace(dialog, turns=turns)
        with at(f"{self.name}, dialog {quoted(dialog.id)}"):
            answers = self._answers(dialog)
            if not isinstance(answers, list):
                raise InputError(f"it returned {_kind(answers)}; return a list with a dict for each turn")
            if len(answers) != len(dialog.turns):
                given, turns_there = counted(len(answers), "answer"), counted(len(dialog.turns), "turn")
                first = min(len(answers), len(dialog.turns)) + 1
                given = "too many answers" if len(answers) > len(dialog.turns) else given
                raise InputError(f"it gave {given} for {turns_there}", place=f"turn {first}")
            return self._beliefs(answers)

    def _answers(self, dialog: Dialog) -> object:
        try:
            return self._call(dialog)
        except NoAnswer:
            raise
        except (Exception, SystemExit) as error:
            # It is given whole dialogs, so the turn at fault is the first that it cannot get past.
            turn = bisect_left(range(1, len(dialog.turns)), True, key=lambda end: self._fails(dialog, end))
            raise InputError(f"it {raised(error)}", place=f"turn {turn + 1}") from error

    def _call(self, dialog: Dialog) -> object:
        """A generator may yield one dict again and again, changing it in between, or may never end."""
        if isinstance(answers := self.function(dialog), Iterator):
            return list(map(deepcopy, islice(answers, len(dialog.turns) + 1)))
        return list(answers) if isinstance(answers, tuple) else answers

    def _fails(self, dialog: Dialog, end: int) -> bool:
        try:
            self._call(replace(dialog, turns=dialog.turns[:end]))
        except (Exception, SystemExit):
            return True
        return False

    def _beliefs(self, answers: list[object]) -> BeliefsByTurn:
        known, stated = self.ontology.goals, []
        for number, answer in enumerate(answers, 1):
            with at(f"turn {number}"):
                stated.append(self._stated(answer))
        slots = {slot: None for goals, _ in stated for slot in goals}
        if not slots or slots.keys() & known.keys():  # Otherwise it is a tracker of some other domain.
            slots = dict.fromkeys(known) | slots
        return BeliefsByTurn(
            Beliefs(
                {slot: _completed(goals.get(slot, {}), known.get(slot, ())) for slot in slots},
                dict.fromkeys(self.ontology.requests, 0.0) | requests,
            )
            for goals, requests in stated
        )

    def _stated(self, answer: object) -> tuple[dict[str, dict[str, float]], dict[str, float]]:
        if isinstance(answer, Beliefs):
            answer = {"goals": answer.goals, "requests": answer.requests}
        if not isinstance(answer, Mapping):
            raise InputError(f"it gave {_kind(answer)}; give a dict {_SHAPE}")
        goals, known = dict(answer), self.ontology
        requests = goals.pop("requests", None) or ()
        if goals.keys() == {"goals"} and isinstance(goals["goals"], Mapping):
            goals = dict(goals["goals"])
        if isinstance(requests, list | tuple | set) and all(isinstance(each, str) for each in requests):
            requests = dict.fromkeys(requests, 1.0)
        slots = {spelt_as(known.goals, str(slot)): values for slot, values in goals.items()}
        return (
            {slot: _scores(slot, values, known.goals.get(slot, ())) for slot, values in slots.items()},
            _scores("requests", requests, known.requests),
        )


class NoAnswer(InputError):
    """A tracker's own way to say that it has nothing for a dialog."""


def _scores(slot: str, values: object, known: tuple[str, ...]) -> dict[str, float]:
    if values is None or isinstance(values, str):
        values = {values or NONE: 1.0}
    if not isinstance(values, Mapping):
        raise InputError(f"it gave {_kind(values)} for {quoted(slot)}; give a dict {_SHAPE}")
    scores: dict[str, float] = {}
    for value, score in values.items():
        try:
            is_probability = not isinstance(score, str) and -_ROUNDING <= float(score) <= 1 + _ROUNDING
        except (TypeError, ValueError, OverflowError):
            is_probability = False
        if not (is_probability and isinstance(value, str)):
            raise InputError(
                f"{quoted(slot)} has {value!r:.40}: {score!r:.40}, not a text with a number from 0 to 1"
            )
        name = spelt_as(known, value)
        scores[name] = scores.get(name, 0.0) + min(max(float(score), 0.0), 1.0)
    return scores


def _completed(stated: Mapping[str, float], known: Iterable[str]) -> dict[str, float]:
    """As in DSTC2: `none` gets the remaining mass and loses a tie, and a sum above 1 is scaled down."""
    total = math.fsum(stated.values())
    values = {value: score / max(total, 1.0) for value, score in stated.items()}
    values[NONE] = values.get(NONE, 0.0) + max(0.0, 1 - total)
    return values | {value: 0.0 for value in known if value not in values}


def _pruned(cnet: Cnet, cleaning: Cleaning) -> Cnet:
    """A step keeps its best hypothesis."""
    steps = []
    for step in cnet.steps:
        best = step.best
        kept = tuple(each for each in step.hypotheses if each is best or each.score >= cleaning.threshold)
        if cleaning.best_path_only:
            kept = (replace(best, score=1.0),)
        steps.append(replace(step, hypotheses=kept))
    return Cnet(tuple(steps))


def _kind(value: object) -> str:
    return "None" if value is None else f"a value of type {type(value).__name__}"
