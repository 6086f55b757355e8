"""What would flip it: a search for the smallest change of scores that makes a value win."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.edits import set_score
from tracker.dialog.words import normalise, spoken_words
from tracker.explanation.reruns import Reruns
from tracker.explanation.targets import Slot, require_model, turn_index
from tracker.model.model import Model
from tracker.trace import Floats

MOST_CHANGES = 3

# Scores are offered in hundredths, so that what is shown is what is applied.
_GRID = 100
_COARSE_STRIDE = 10
_MOST_REFINED = 12
_TRIES_TO_REFINE = _GRID // _COARSE_STRIDE + _COARSE_STRIDE
# Of the budget for reruns: for each round of the search, and for refining its winners.
_SHARE = 1 / (MOST_CHANGES + 1)
# A win by less than this could be undone by rounding.
_CLEAR_LEAD = 1e-3


class ScoreChange(Struct, frozen=True):
    turn: int
    step: int
    arc: int
    word: str
    old: float
    new: float

    @property
    def size(self) -> float:
        return abs(self.new - self.old)


class Flip(Struct, frozen=True):
    """`dialog` has the changes applied, and `belief` is the value's there. A value that wins needs none."""

    changes: tuple[ScoreChange, ...]
    dialog: Dialog
    belief: float


def find_flip(
    model: Model,
    dialog: Dialog,
    slot: str,
    value: str,
    turn: int = -1,
    *,
    threshold: float | None = None,
    cleaning: Cleaning | None = None,
) -> Flip | None:
    """None when the search finds no flip, which does not prove that there is none.

    It tries each score alone at 0 and at 1. If no single one flips the belief, it keeps the most helpful and
    looks for another, up to three. Then it shrinks each change as far as the flip allows.
    """
    require_model(model)
    target = Slot.named(slot, model.ontology)
    last, cleaning = turn_index(dialog, turn), model.cleaning_for(threshold, cleaning)
    search = _Search(target, target.index(value), Reruns.up_to(last, model, dialog, cleaning))
    changes: list[ScoreChange] = []
    while (lead := search.lead_with(changes)) < _CLEAR_LEAD:
        reruns = search.reruns(changes)
        options = search.extremes(reruns, changes) if len(changes) < MOST_CHANGES else []
        if not options:
            return None
        leads = search.leads(reruns, options)
        if leads.max() <= lead:
            return None
        ranked = np.argsort(-leads)[:_MOST_REFINED]
        winners = [options[index] for index in ranked if leads[index] >= _CLEAR_LEAD]
        winners = winners[: reruns.affordable([each.turn for each in winners], _SHARE / _TRIES_TO_REFINE)]
        changes.append(search.smallest(reruns, winners) if winners else options[ranked[0]])

    for change in changes[:-1]:
        others = [each for each in changes if each is not change]
        needed = search.lead_with(others) < _CLEAR_LEAD
        changes = [*others, search.smallest(search.reruns(others), [change])] if needed else others
    final = search.reruns(changes)
    belief = target.beliefs(final.outputs([final.unchanged()]))[0, search.value]
    return Flip(tuple(sorted(changes, key=lambda each: (each.turn, each.step))), final.dialog, float(belief))


@dataclass(frozen=True)
class _Search:
    target: Slot
    value: int
    unchanged: Reruns

    def reruns(self, changes: Sequence[ScoreChange]) -> Reruns:
        cnets = {each.turn: self.unchanged.dialog.turns[each.turn].cnet for each in changes}
        for each in changes:
            cnets[each.turn] = set_score(cnets[each.turn], each.arc, each.new)
        return self.unchanged.with_cnets(cnets) if cnets else self.unchanged

    def lead_with(self, changes: Sequence[ScoreChange]) -> float:
        reruns = self.reruns(changes)
        return float(self._lead(reruns.outputs([reruns.unchanged()]))[0])

    def leads(self, reruns: Reruns, options: Sequence[ScoreChange]) -> Floats:
        edits = ((each.turn, each.step, partial(set_score, arc=each.arc, score=each.new)) for each in options)
        return self._lead(reruns.outputs((reruns.with_step(*edit) for edit in edits), "Searching for a flip"))

    def extremes(self, reruns: Reruns, made: Sequence[ScoreChange]) -> list[ScoreChange]:
        """The arcs that the model reads, and dropped ones that spell the value. Late turns come first."""
        spelling = set(spoken_words(self.target.values[self.value]))
        changed_steps = {(each.turn, each.step) for each in made}
        options = []
        for turn in reversed(range(len(reruns.turns))):
            read = {arc for step in reruns.turns[turn].user for each in step.hypotheses for arc in each.arcs}
            options += [
                ScoreChange(turn, index, arc.id, arc.word, arc.score, new)
                for index, step in enumerate(self.unchanged.dialog.turns[turn].cnet.steps)
                if (turn, index) not in changed_steps
                for arc in step.hypotheses
                if arc.id in read or normalise(arc.word) in spelling
                for new in (0.0, 1.0)
                if abs(new - arc.score) >= 1 / _GRID
            ]
        options.sort(key=lambda each: normalise(each.word) not in spelling)
        return options[: max(2, reruns.affordable([each.turn for each in options], _SHARE))]

    def smallest(self, reruns: Reruns, winners: Sequence[ScoreChange]) -> ScoreChange:
        """The least of these changes, each shortened as far as it still wins: coarsely, then finely."""
        for stride in (_COARSE_STRIDE, 1):
            reach = min(each.size for each in winners) + _COARSE_STRIDE / _GRID
            shorter = [
                replace(each, new=hundredths / _GRID)
                for each in winners
                if each.size <= reach
                for hundredths in range(0, _GRID + 1, stride)
                if min(each.old, each.new) < hundredths / _GRID < max(each.old, each.new)
                and (stride > 1 or abs(hundredths / _GRID - each.new) < _COARSE_STRIDE / _GRID)
            ]
            leads = self.leads(reruns, shorter) if shorter else ()
            found = [
                *winners,
                *(each for each, lead in zip(shorter, leads, strict=True) if lead >= _CLEAR_LEAD),
            ]
            by_arc = {(each.turn, each.arc): each for each in sorted(found, key=lambda each: -each.size)}
            winners = list(by_arc.values())
        return min(winners, key=lambda each: each.size)

    def _lead(self, outputs: Floats) -> Floats:
        """The log ratio of the value's belief to its strongest rival's. It guides even far from a win."""
        logs = np.log(np.maximum(self.target.beliefs(outputs), np.float32(1e-30)))
        lead: Floats = logs[:, self.value] - np.delete(logs, self.value, 1).max(1)
        return lead
