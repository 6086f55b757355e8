"""What a pruning threshold costs and saves."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.analysis.collection import Collection
from tracker.analysis.summaries import Share
from tracker.beliefs import NONE
from tracker.dialog import EPSILON, Dialog, Turn
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.words import normalise
from tracker.model.batch import in_groups
from tracker.model.model import Model
from tracker.model.tokens import CleanTurn

THRESHOLDS = (0.0, 0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5)
# Each group of dialogs is decoded once for all the thresholds, and then let go.
_ARCS_A_GROUP = 40_000


class PruningPoint(NamedTuple):
    """`accuracy` and `unchanged` have an entry for each slot, and one under None for the joint goal.

    `unchanged` counts turns with the same top values as at the first threshold, and needs no labels.
    `coverage` counts the transcripts' words that the model reads somewhere in their turn.
    `hypotheses` and `steps` are the means for a turn's cleaned cnet.
    """

    threshold: float
    accuracy: dict[str | None, Share]
    unchanged: dict[str | None, Share]
    coverage: Share
    hypotheses: float
    steps: float


@dataclass
class _Tally:
    turns: int = 0
    steps: int = 0
    hypotheses: int = 0
    said: int = 0
    covered: int = 0
    counted: Counter[str | None] = field(default_factory=Counter)
    right: Counter[str | None] = field(default_factory=Counter)
    unchanged: Counter[str | None] = field(default_factory=Counter)

    def add_cnet(self, turn: Turn, cleaned: CleanTurn, cleaning: Cleaning) -> None:
        read = [each.word for step in cleaned.user for each in step.hypotheses]
        words = (normalise(word, cleaning.remove_interjections) for word in (turn.transcript or "").split())
        said = Counter(word for word in words if word != EPSILON)
        self.turns += 1
        self.steps += len(cleaned.user)
        self.hypotheses += len(read)
        self.said += said.total()
        self.covered += (said & Counter(read)).total()

    def add_values(
        self, values: dict[str, str], first: dict[str, str], gold: dict[str, str], counted: Sequence[str]
    ) -> None:
        self.unchanged.update(_agreeing(values, first))
        if counted:
            counts = (None, *counted)
            self.counted.update(counts)
            self.right.update(slot for slot in _agreeing(values, gold) if slot in counts)

    def point(self, threshold: float, slots: Iterable[str]) -> PruningPoint:
        keys, turns = (None, *slots), max(self.turns, 1)
        return PruningPoint(
            threshold,
            {key: Share(self.right[key], self.counted[key]) for key in keys},
            {key: Share(self.unchanged[key], self.turns) for key in keys},
            Share(self.covered, self.said),
            self.hypotheses / turns,
            self.steps / turns,
        )


def pruning_sweep(
    model: Model,
    collection: Collection,
    thresholds: Sequence[float] = THRESHOLDS,
    *,
    cleaning: Cleaning | None = None,
) -> list[PruningPoint]:
    """The same weights at each threshold: nothing is retrained."""
    ontology, slots = model.ontology, collection.slots(model.ontology)
    cleanings = [model.cleaning_for(threshold, cleaning) for threshold in thresholds]
    tallies = [_Tally() for _ in thresholds]
    for group in in_groups(enumerate(collection.stream()), lambda pair: _arcs(pair[1]), _ARCS_A_GROUP):
        first: dict[tuple[int, int], dict[str, str]] = {}
        for used, tally in zip(cleanings, tallies, strict=True):
            cleaned = [model.clean(dialog, used) for _, dialog in group]
            runs = zip(group, cleaned, model.probabilities(cleaned), strict=True)
            for (index, dialog), turns, outputs in runs:
                tops = {
                    slot: [ontology.goals[slot][top] for top in outputs[:, span].argmax(1)]
                    for slot, span in ontology.spans.items()
                }
                counted = collection.counted(index, dialog, ontology)
                for number, turn in enumerate(dialog.turns):
                    values = {slot: tops[slot][number] if slot in tops else NONE for slot in slots}
                    tally.add_cnet(turn, turns[number], used)
                    tally.add_values(
                        values,
                        first.setdefault((index, number), values),
                        ontology.gold(turn.goals),
                        counted[number].goals,
                    )
    return [tally.point(threshold, slots) for threshold, tally in zip(thresholds, tallies, strict=True)]


def _agreeing(values: dict[str, str], others: dict[str, str]) -> list[str | None]:
    """The slots that agree, and None if all do."""
    slots: list[str | None] = [slot for slot, value in values.items() if value == others.get(slot, NONE)]
    return [None, *slots] if len(slots) == len(values) else slots


def _arcs(dialog: Dialog) -> int:
    return sum(turn.cnet.arc_count + 1 for turn in dialog.turns)
