"""The beliefs as one hypothesis's score goes from 0 to 1."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.edits import find_arc, set_score
from tracker.display import Drawn, table
from tracker.errors import InputError, quoted
from tracker.explanation.reruns import Reruns
from tracker.explanation.targets import Slot, require_model, turn_index
from tracker.model.model import Model
from tracker.phrasing import counted

if TYPE_CHECKING:
    import pandas as pd


class Crossover(Struct, frozen=True):
    """Where the top value changes, interpolated between the two nearest points."""

    score: float
    before: str
    after: str


class ScoreCurve(Struct, Drawn, frozen=True):
    """`beliefs` has, for each of the slot's values, its belief as `word` has each of `scores`."""

    slot: str
    scores: tuple[float, ...]
    beliefs: dict[str, tuple[float, ...]]
    crossovers: tuple[Crossover, ...]
    word: str = ""

    def __repr__(self) -> str:
        size = f"{counted(len(self.scores), 'point')}, {counted(len(self.crossovers), 'crossover')}"
        return f"<ScoreCurve of {self.slot} against {quoted(self.word)}: {size}>"

    def to_dataframe(self) -> "pd.DataFrame":
        """A row for each score, and a column for each value."""
        frame = table(tuple(self.beliefs), zip(*self.beliefs.values(), strict=True))
        return frame.set_axis(list(self.scores)).rename_axis(index="score", columns=self.slot)


def score_curve(
    model: Model,
    dialog: Dialog,
    slot: str,
    arc_turn: int,
    arc: int,
    turn: int = -1,
    *,
    points: int = 21,
    threshold: float | None = None,
    cleaning: Cleaning | None = None,
) -> ScoreCurve:
    """The slot's beliefs after `turn`, as the arc with id `arc` changes score and its rivals make room."""
    require_model(model)
    target = Slot.named(slot, model.ontology)
    last, changed = turn_index(dialog, turn), turn_index(dialog, arc_turn)
    if changed > last:
        raise InputError(f"a word in turn {changed + 1} has no bearing on the beliefs after turn {last + 1}")
    if points < 2:
        raise InputError(f"a curve needs at least 2 points, not {points}")
    step, found = find_arc(dialog.turns[changed].cnet, arc)
    reruns = Reruns.up_to(last, model, dialog, model.cleaning_for(threshold, cleaning))
    scores = [index / (points - 1) for index in range(points)]
    variants = (reruns.with_step(changed, step, partial(set_score, arc=arc, score=score)) for score in scores)
    beliefs = target.beliefs(reruns.outputs(variants, "Trying scores"))

    crossovers = []
    tops = beliefs.argmax(1)
    for index in np.flatnonzero(tops[:-1] != tops[1:]):
        before, after = tops[index : index + 2]
        lead, later_lead = beliefs[index : index + 2, before] - beliefs[index : index + 2, after]
        score = (index + lead / (lead - later_lead)) / (points - 1)
        crossovers.append(Crossover(float(score), target.values[before], target.values[after]))
    by_value = dict(zip(target.values, map(tuple, beliefs.T.tolist()), strict=True))
    return ScoreCurve(target.name, tuple(scores), by_value, tuple(crossovers), found.word)
