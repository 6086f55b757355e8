"""Edits to cnets and dialogs. Each returns a new object, and arcs keep their ids.

A turn is held to the rule of `validity` as it enters a dialog, so no edit makes one that cannot be saved.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tracker import limits
from tracker.dialog import EPSILON, Cnet, Dialog, Hypothesis, Turn
from tracker.dialog.validity import check_turn
from tracker.errors import InputError


def find_arc(cnet: Cnet, arc: int) -> tuple[int, Hypothesis]:
    """The index of the arc's step, and the arc."""
    for index, step in enumerate(cnet.steps):
        for hypothesis in step.hypotheses:
            if hypothesis.id == arc:
                return index, hypothesis
    raise InputError("that word is no longer in the cnet")


def set_score(cnet: Cnet, arc: int, score: float, merged: Collection[int] = ()) -> Cnet:
    """The arc and those `merged` with it get `score` between them. js/dialog/edits.mjs is the same.

    The rivals, and any mass that the step lacks, share the rest in their old proportions.
    """
    if not 0 <= score <= 1:
        raise InputError(f"a score must be from 0 to 1, not {score:g}")
    index, _ = find_arc(cnet, arc)
    hypotheses = cnet.steps[index].hypotheses
    chosen = {arc, *merged} & {each.id for each in hypotheses}
    own = sum(each.score for each in hypotheses if each.id in chosen)
    if score == own:
        return cnet
    room = max(sum(each.score for each in hypotheses if each.id not in chosen), 1 - own)

    def new_score(each: Hypothesis) -> float:
        if each.id in chosen:
            return score * (each.score / own if own > 0 else 1 / len(chosen))
        return (1 - score) * (each.score / room if room > 0 else 1 / (len(hypotheses) - len(chosen)))

    return with_hypotheses(cnet, index, (replace(each, score=new_score(each)) for each in hypotheses))


def remove_word(cnet: Cnet, arc: int, merged: Collection[int] = ()) -> Cnet:
    """The rivals take over its score. An emptied step is dropped."""
    index, _ = find_arc(cnet, arc)
    left = set_score(cnet, arc, 0.0, merged).steps[index].hypotheses
    if rivals := [each for each in left if each.id not in (arc, *merged)]:
        return with_hypotheses(cnet, index, rivals)
    return Cnet(cnet.steps[:index] + cnet.steps[index + 1 :])


def with_explicit_epsilon(cnet: Cnet, index: int) -> tuple[Cnet, int]:
    """The mass that a step lacks goes to an ε arc, so that it can be edited. Returns that arc's id too."""
    step = list(cnet.steps[index].hypotheses)
    missing = max(1 - sum(each.score for each in step), 0.0)
    if not any(each.word == EPSILON for each in step):
        unused = 1 + max(each.id for other in cnet.steps for each in other.hypotheses)
        step.append(Hypothesis(EPSILON, 0.0, unused))
    at = next(at for at, each in enumerate(step) if each.word == EPSILON)
    step[at] = replace(step[at], score=step[at].score + missing)
    return with_hypotheses(cnet, index, step), step[at].id


def with_turn(dialog: Dialog, index: int, turn: Turn) -> Dialog:
    check_turn(turn)
    return replace(dialog, turns=(*dialog.turns[:index], turn, *dialog.turns[index + 1 :]))


def with_cnet(dialog: Dialog, index: int, cnet: Cnet) -> Dialog:
    return with_turn(dialog, index, replace(dialog.turns[index], cnet=cnet))


def insert_turn(dialog: Dialog, index: int, turn: Turn) -> Dialog:
    limits.TURNS.check(len(dialog.turns) + 1)
    check_turn(turn)
    return replace(dialog, turns=(*dialog.turns[:index], turn, *dialog.turns[index:]))


def with_hypotheses(cnet: Cnet, index: int, hypotheses: Iterable[Hypothesis]) -> Cnet:
    step = replace(cnet.steps[index], hypotheses=tuple(hypotheses))
    return Cnet((*cnet.steps[:index], step, *cnet.steps[index + 1 :]))
