"""From a source cnet to the steps that the model reads, remembering what was dropped."""

from collections.abc import Container
from enum import StrEnum

from msgspec import Struct

from tracker.dialog import EPSILON, Cnet, Step
from tracker.dialog.words import normalise, parts
from tracker.errors import InputError

# Below this sum a step is missing real mass; above it, the gap is rounding.
COMPLETE_MASS = 0.99
# The stops of a slider for the pruning threshold.
THRESHOLDS = (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)


class Cleaning(Struct, frozen=True):
    """`fill_missing` gives ε the mass that a step lacks, so that a lone doubtful word stays doubtful.

    With `system_words`, the system's words are read in place of its acts, where a turn has any. An act
    whose name is in `unread_acts` is left out if it names a goal slot, so that no goal is copied from it.
    """

    threshold: float = 0.001
    remove_interjections: bool = True
    fill_missing: bool = True
    best_path_only: bool = False
    system_words: bool = False
    unread_acts: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise InputError(f"the pruning threshold must be from 0 to 1, not {self.threshold}")


class CleanHypothesis(Struct, frozen=True, gc=False):
    """`arcs` are the ids of the source arcs merged into it: none for an ε made of missing mass."""

    word: str
    score: float
    arcs: tuple[int, ...]


class CleanStep(Struct, frozen=True, gc=False):
    """Scores sum to 1. `source` indexes the source cnet's steps, and is None for an empty turn's ε.

    A compound read as its parts makes several steps with one source.
    """

    hypotheses: tuple[CleanHypothesis, ...]
    source: int | None
    filled: float = 0.0


class Reason(StrEnum):
    PRUNED = "below the pruning threshold"
    NOT_BEST = "not on the best path"
    INTERJECTION = "an interjection"
    EMPTY = "no word is left in its step"


class Dropped(Struct, frozen=True, gc=False):
    """A source arc that the model never sees."""

    arc: int
    step: int
    reason: Reason


EMPTY_TURN = (CleanStep((CleanHypothesis(EPSILON, 1.0, ()),), None),)


def clean(cnet: Cnet, cleaning: Cleaning, known: Container[str] = ()) -> tuple[CleanStep, ...]:
    """A compound such as `gastro-pub` stays one word only if that word is `known`."""
    steps = (clean_steps(step, index, cleaning, known) for index, step in enumerate(cnet.steps))
    return tuple(step for each in steps for step in each) or EMPTY_TURN


def clean_steps(step: Step, index: int, cleaning: Cleaning, known: Container[str]) -> tuple[CleanStep, ...]:
    """What is read for one source step: nothing, one step, or a step for each part of a compound."""
    if (whole := _pruned(step, index, cleaning)) is None:
        return ()
    compounds: dict[str, tuple[str, ...]] = {}
    for each in step.hypotheses:
        if pieces := parts(each.word, cleaning.remove_interjections):
            word = normalise(each.word, cleaning.remove_interjections)
            if word not in known:
                compounds[word] = max(pieces, compounds.get(word, ()))
    return _in_parts(whole, compounds) if compounds else (whole,)


def _in_parts(step: CleanStep, compounds: dict[str, tuple[str, ...]]) -> tuple[CleanStep, ...]:
    """Every part has its compound's score and arcs. Once a shorter rival is over, its score goes to ε."""
    spellings = [compounds.get(each.word, (each.word,)) for each in step.hypotheses]
    steps = []
    for position in range(max(map(len, spellings))):
        merged: dict[str, CleanHypothesis] = {}
        for each, words in zip(step.hypotheses, spellings, strict=True):
            word, arcs = (words[position], each.arcs) if position < len(words) else (EPSILON, ())
            before = merged.get(word, CleanHypothesis(word, 0.0, ()))
            merged[word] = CleanHypothesis(word, before.score + each.score, before.arcs + arcs)
        steps.append(CleanStep(tuple(merged.values()), step.source, 0.0 if position else step.filled))
    return tuple(steps)


def _pruned(step: Step, index: int, cleaning: Cleaning) -> CleanStep | None:
    """None when only ε is left."""
    # Most of a recogniser's steps are all but empty, and that shows without normalising their words.
    word_mass = sum([each.score for each in step.hypotheses if each.word != EPSILON])
    if word_mass < cleaning.threshold < COMPLETE_MASS / 2 and cleaning.fill_missing:
        return None
    totals, filled = _merged_scores(step, cleaning)
    kept = {word: score for word, score in totals.items() if score >= cleaning.threshold and score > 0}
    if cleaning.best_path_only or not kept:
        # Ties go by spelling, so that the order of hypotheses never matters.
        best = min(totals, key=lambda word: (-totals[word], word), default=EPSILON)
        kept = {best: totals[best]} if totals.get(best) else {}
    if not kept or (len(kept) == 1 and EPSILON in kept):
        return None
    arcs: dict[str, tuple[int, ...]] = dict.fromkeys(kept, ())
    for hypothesis in step.hypotheses:
        if (word := normalise(hypothesis.word, cleaning.remove_interjections)) in arcs:
            arcs[word] += (hypothesis.id,)
    mass = sum(kept.values())
    hypotheses = tuple(CleanHypothesis(word, score / mass, arcs[word]) for word, score in kept.items())
    return CleanStep(hypotheses, index, filled)


def dropped_arcs(cnet: Cnet, cleaning: Cleaning) -> tuple[Dropped, ...]:
    kept = {arc for step in clean(cnet, cleaning) for each in step.hypotheses for arc in each.arcs}
    return tuple(
        Dropped(hypothesis.id, index, _reason(hypothesis.word, hypothesis.score, cleaning))
        for index, step in enumerate(cnet.steps)
        for hypothesis in step.hypotheses
        if hypothesis.id not in kept
    )


def _merged_scores(step: Step, cleaning: Cleaning) -> tuple[dict[str, float], float]:
    totals: dict[str, float] = {}
    remove_interjections = cleaning.remove_interjections
    for hypothesis in step.hypotheses:
        word = normalise(hypothesis.word, remove_interjections)
        totals[word] = totals.get(word, 0.0) + hypothesis.score
    mass = sum(totals.values())
    if not cleaning.fill_missing or mass >= COMPLETE_MASS:
        return totals, 0.0
    totals[EPSILON] = totals.get(EPSILON, 0.0) + 1 - mass
    return totals, 1 - mass


def _reason(word: str, score: float, cleaning: Cleaning) -> Reason:
    if normalise(word, cleaning.remove_interjections) != EPSILON:
        return Reason.NOT_BEST if cleaning.best_path_only else Reason.PRUNED
    if normalise(word, False) != EPSILON:
        return Reason.INTERJECTION
    return Reason.PRUNED if score < cleaning.threshold else Reason.EMPTY
