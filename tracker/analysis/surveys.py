"""One pass of a tracker over a collection, keeping only what it decided at each turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import tee

from msgspec import Struct
from msgspec.structs import replace

from tracker.analysis.causes import Cause, fresh_cause
from tracker.analysis.collection import Collection
from tracker.beliefs import NONE, Beliefs, Ontology
from tracker.dialog import EPSILON, Dialog, Turn
from tracker.dialog.acts import format_acts
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.words import normalise, spoken_words
from tracker.model.model import Model
from tracker.rivals import Tracker


class Decision(Struct, frozen=True, gc=False):
    """A slot's top value. A wrong one has a `cause`, and a `first_cause` that looks past inheritance."""

    slot: str
    value: str
    belief: float
    gold: str | None = None
    cause: Cause | None = None
    first_cause: Cause | None = None

    @property
    def is_wrong(self) -> bool:
        return self.gold not in (None, self.value)


class SurveyedTurn(Struct, frozen=True, gc=False):
    """`dialog` indexes the collection, and `counted` names the slots whose figures include this turn.

    `words` has every word of the cnet and the transcript, with a space on both sides.
    """

    dialog: int
    dialog_id: str
    turn: int
    system: str
    best_path: str
    transcript: str | None
    words: str
    counted: tuple[str, ...]
    decisions: tuple[Decision, ...]


@dataclass(frozen=True, eq=False)
class Survey:
    """Each turn has one decision for each of `slots`. The model answers `none` for any it does not track."""

    slots: tuple[str, ...]
    turns: tuple[SurveyedTurn, ...]


def survey(
    model: Tracker,
    collection: Collection,
    threshold: float | None = None,
    *,
    cleaning: Cleaning | None = None,
) -> Survey:
    cleaning, ontology = model.cleaning_for(threshold, cleaning), model.ontology
    slots, labelled = collection.slots(ontology), collection.labels_fit(ontology)
    to_track, to_judge = tee(collection.stream())
    turns = []
    for index, (dialog, beliefs) in enumerate(
        zip(to_judge, model.track_many(to_track, cleaning=cleaning), strict=True)
    ):
        courses = [[_decision(each, slot) for each in beliefs] for slot in slots]
        if labelled:
            courses = [
                list(_judged(course, dialog, ontology, cleaning, isinstance(model, Model)))
                for course in courses
            ]
        counted = collection.counted(index, dialog, ontology)
        turns += [
            SurveyedTurn(
                index,
                dialog.id,
                number,
                format_acts(turn.acts),
                best_words(turn),
                turn.transcript,
                _searchable(turn),
                counted[number].goals,
                tuple(course[number] for course in courses),
            )
            for number, turn in enumerate(dialog.turns)
        ]
    return Survey(slots, tuple(turns))


def _decision(beliefs: Beliefs, slot: str) -> Decision:
    values = beliefs.goals.get(slot, {NONE: 1.0})
    top = max(values, key=values.__getitem__)
    return Decision(slot, top, values[top])


def best_words(turn: Turn) -> str:
    """The best path, without silence and noise marks, or words that lose to what their step lacks."""
    best = ((step.best, sum(each.score for each in step.hypotheses)) for step in turn.cnet.steps)
    words = (each.word for each, mass in best if each.score > 1 - mass)
    return " ".join(word for word in words if normalise(word, False) != EPSILON)


def _judged(
    course: Sequence[Decision], dialog: Dialog, ontology: Ontology, cleaning: Cleaning, is_closed: bool
) -> Iterator[Decision]:
    """One slot's decisions, with their labels and causes. An unlabelled turn is passed over."""
    before: Decision | None = None
    for decision, turn in zip(course, dialog.turns, strict=True):
        if turn.goals is None:
            yield decision
            continue
        gold = ontology.gold(turn.goals).get(decision.slot, NONE)
        cause = first_cause = None
        if gold != decision.value:
            if is_closed and gold not in ontology.goals.get(decision.slot, ()):
                cause = Cause.UNTRACKED
            elif before is not None and before.gold == gold and before.is_wrong:
                cause, first_cause = Cause.INHERITED, before.first_cause
            elif before is not None and before.gold == gold != NONE:
                cause = Cause.DROPPED
            else:
                cause = fresh_cause(turn, gold, cleaning)
        yield (before := replace(decision, gold=gold, cause=cause, first_cause=first_cause or cause))


def _searchable(turn: Turn) -> str:
    spellings = {each.word for step in turn.cnet.steps for each in step.hypotheses}
    words = {normalise(word, False) for word in spellings}.union(spoken_words(turn.transcript or ""))
    return f" {' '.join(words)} "
