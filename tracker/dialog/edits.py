"""Edits to cnets and dialogs. Each returns a new object, and arcs keep their ids.

A turn is held to the rule of `validity` as it enters a dialog, so no edit makes one that cannot be saved.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker import limits
from tracker.dialog import EPSILON, Cnet, Dialog, Hypothesis, Step, Turn
from tracker.dialog.validity import check_turn
from tracker.errors import InputError, quoted

NEW_WORD_SCORE = 0.3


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


def set_word(cnet: Cnet, arc: int, word: str) -> Cnet:
    index, target = find_arc(cnet, arc)
    rivals = [each for each in cnet.steps[index].hypotheses if each.id != arc]
    renamed = replace(target, word=_checked_word(word, rivals))
    return _with_hypotheses(
        cnet, index, (renamed if each.id == arc else each for each in cnet.steps[index].hypotheses)
    )


def add_word(cnet: Cnet, step: int, word: str, score: float = NEW_WORD_SCORE) -> Cnet:
    """The new arc is the step's last, and the others make room for it."""
    rivals = cnet.steps[step].hypotheses
    added = Hypothesis(_checked_word(word, rivals), 0.0, _unused_id(cnet))
    return set_score(_with_hypotheses(cnet, step, (*rivals, added)), added.id, score)


def remove_word(cnet: Cnet, arc: int) -> Cnet:
    """The rivals take over its score. An emptied step is dropped."""
    index, _ = find_arc(cnet, arc)
    rivals = [each for each in set_score(cnet, arc, 0.0).steps[index].hypotheses if each.id != arc]
    return _with_hypotheses(cnet, index, rivals) if rivals else remove_step(cnet, index)


def insert_step(cnet: Cnet, index: int, word: str) -> Cnet:
    step = Step((Hypothesis(_checked_word(word, ()), 1.0, _unused_id(cnet)),))
    return Cnet((*cnet.steps[:index], step, *cnet.steps[index:]))


def remove_step(cnet: Cnet, index: int) -> Cnet:
    return Cnet(cnet.steps[:index] + cnet.steps[index + 1 :])


def with_turn(dialog: Dialog, index: int, turn: Turn) -> Dialog:
    check_turn(turn)
    return replace(dialog, turns=(*dialog.turns[:index], turn, *dialog.turns[index + 1 :]))


def with_cnet(dialog: Dialog, index: int, cnet: Cnet) -> Dialog:
    return with_turn(dialog, index, replace(dialog.turns[index], cnet=cnet))


def insert_turn(dialog: Dialog, index: int, turn: Turn) -> Dialog:
    limits.TURNS.check(len(dialog.turns) + 1)
    check_turn(turn)
    return replace(dialog, turns=(*dialog.turns[:index], turn, *dialog.turns[index:]))


def remove_turn(dialog: Dialog, index: int) -> Dialog:
    if len(dialog.turns) == 1:
        raise InputError("a dialog needs at least one turn")
    return replace(dialog, turns=dialog.turns[:index] + dialog.turns[index + 1 :])


def _with_hypotheses(cnet: Cnet, index: int, hypotheses: Iterable[Hypothesis]) -> Cnet:
    step = replace(cnet.steps[index], hypotheses=tuple(hypotheses))
    return Cnet((*cnet.steps[:index], step, *cnet.steps[index + 1 :]))


def _unused_id(cnet: Cnet) -> int:
    return 1 + max((each.id for step in cnet.steps for each in step.hypotheses), default=-1)


def _checked_word(word: str, rivals: Iterable[Hypothesis]) -> str:
    word = word.strip()
    if not word:
        raise InputError("type a word, or <eps> for no word")
    if len(word.split()) > 1:
        raise InputError(f"{quoted(word)} is several words; a hypothesis is one, so add a step for each")
    limits.WORD_LENGTH.check(len(word))
    word = EPSILON if word == "ε" else word
    if any(each.word == word for each in rivals):
        raise InputError(f"this step already has {quoted(word)}")
    return word
