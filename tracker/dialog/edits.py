"""Edits to cnets and dialogs. Each returns a new object, and arcs keep their ids.

A turn is held to the rule of `validity` as it enters a dialog, so no edit makes one that cannot be saved.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker import limits
from tracker.dialog import Cnet, Dialog, Hypothesis, Turn
from tracker.dialog.validity import check_turn
from tracker.errors import InputError


def find_arc(cnet: Cnet, arc: int) -> tuple[int, Hypothesis]:
    """The index of the arc's step, and the arc."""
    for index, step in enumerate(cnet.steps):
        for hypothesis in step.hypotheses:
            if hypothesis.id == arc:
                return index, hypothesis
    raise InputError("that word is no longer in the cnet")


def set_score(cnet: Cnet, arc: int, score: float) -> Cnet:
    """The rivals, and any mass that the step lacks, share the rest in their old proportions.

    Apply each position of a drag to the cnet from its start: at a score of 1 the proportions are lost.
    """
    if not 0 <= score <= 1:
        raise InputError(f"a score must be from 0 to 1, not {score:g}")
    index, target = find_arc(cnet, arc)
    if (score := float(score)) == target.score:
        return cnet
    hypotheses = cnet.steps[index].hypotheses
    room = max(sum(each.score for each in hypotheses if each.id != arc), 1 - target.score)

    def new_score(each: Hypothesis) -> float:
        if each.id == arc:
            return score
        return (1 - score) * (each.score / room if room > 0 else 1 / (len(hypotheses) - 1))

    return _with_hypotheses(cnet, index, (replace(each, score=new_score(each)) for each in hypotheses))


def remove_word(cnet: Cnet, arc: int) -> Cnet:
    """The rivals take over its score. An emptied step is dropped."""
    index, _ = find_arc(cnet, arc)
    rivals = [each for each in set_score(cnet, arc, 0.0).steps[index].hypotheses if each.id != arc]
    return (
        _with_hypotheses(cnet, index, rivals)
        if rivals
        else Cnet(cnet.steps[:index] + cnet.steps[index + 1 :])
    )


def with_turn(dialog: Dialog, index: int, turn: Turn) -> Dialog:
    check_turn(turn)
    return replace(dialog, turns=(*dialog.turns[:index], turn, *dialog.turns[index + 1 :]))


def with_cnet(dialog: Dialog, index: int, cnet: Cnet) -> Dialog:
    return with_turn(dialog, index, replace(dialog.turns[index], cnet=cnet))


def insert_turn(dialog: Dialog, index: int, turn: Turn) -> Dialog:
    limits.TURNS.check(len(dialog.turns) + 1)
    check_turn(turn)
    return replace(dialog, turns=(*dialog.turns[:index], turn, *dialog.turns[index:]))


def _with_hypotheses(cnet: Cnet, index: int, hypotheses: Iterable[Hypothesis]) -> Cnet:
    step = replace(cnet.steps[index], hypotheses=tuple(hypotheses))
    return Cnet((*cnet.steps[:index], step, *cnet.steps[index + 1 :]))
