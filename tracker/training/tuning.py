"""Fine-tuning: a model learns a few labelled dialogs, and rehearses so as to keep what it knew."""

import copy
import dataclasses
import math
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor

from tracker.beliefs import DONTCARE, NONE, Ontology, spelt_as
from tracker.corpora.datasets import OwnDialogs, labelled
from tracker.corpora.scoring import Metric, Prediction, Scorer, schedule_1
from tracker.corpora.values import Values
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.model.batch import Batch, Codes, Ints
from tracker.model.files import model_from_bytes, model_to_bytes
from tracker.model.model import Model
from tracker.model.network import Network
from tracker.model.vocabulary import Vocabulary
from tracker.phrasing import counted
from tracker.progress import watched
from tracker.training.examples import cleaned, value_words
from tracker.training.growing import grown, outputs
from tracker.training.loop import descend, one_cycle
from tracker.training.objective import cross_entropy
from tracker.training.own_domain import own_sources
from tracker.training.rehearsal import Lesson, Rehearsal, believed

LEARNING_RATE = 0.001
_EMBEDDING_HASTE = 30.0
_OWN_A_BATCH, _REHEARSED_A_BATCH = 12, 48
_LEAST_UPDATES, _EPOCHS = 300, 6
_HELD_OUT_EVERY = 5
_CHECKED_DIALOGS = 500


class Tuning(NamedTuple):
    """`before` and `after` are the joint goal's figures on `held_out`.

    `kept` is the share of turns, in rehearsal dialogs that tuning never saw, whose goals are as they were.
    """

    model: Model
    words: list[str]
    values: list[str]
    held_out: list[Dialog]
    before: Metric
    after: Metric
    kept: float

    def sentences(self) -> Iterator[str]:
        named = ", ".join(self.values[:5]) + "…" * (len(self.values) > 5)
        added = f"{counted(len(self.words), 'word')} and {counted(len(self.values), 'value')}"
        yield f"Added {added}{named and f': {named}'}" + "." * (len(self.values) <= 5)
        yield self.model.info.held_out
        yield f"In made-up dialogs with the old words, it gives the old goals in {self.kept:.1%} of turns."


def tune(
    model: Model,
    dialogs: Sequence[Dialog],
    values: Values | None = None,
    *,
    name: str = "tuned",
    seed: int = 1,
    epochs: int | None = None,
    learning_rate: float = LEARNING_RATE,
    corrected: Container[Dialog] = (),
) -> Tuning:
    """`model` stays as it is. `values` are more to add, and `corrected` dialogs are held out last."""
    old = model.untouched
    listed = {slot: list(each) for slot, each in old.ontology.goals.items()}
    for slot, more in (values or {}).items():
        listed.setdefault(spelt_as(listed, slot), []).extend(more)
    data = OwnDialogs(dialogs, listed)
    if data.ontology.goals.keys().isdisjoint(old.ontology.goals):
        tracks, labels = (", ".join(each.goals) for each in (old.ontology, data.ontology))
        raise InputError(f"{old.name} tracks {tracks}, but the labels are for {labels}; train a new model")
    held = _to_hold_out(data.dialogs, [each in corrected for each in labelled(dialogs)], seed)
    taught = [
        each
        for source in own_sources(data)
        for index, each in enumerate(data.stream("all", source))
        if index not in held
    ]
    ontology = _wider(old.ontology, data.ontology)
    teacher = grown(old, _vocabulary(old, ontology, taught), ontology)
    own = [Codes.of(teacher.clean(each, old.cleaning), teacher.vocabulary) for each in taught]
    rehearsal = Rehearsal(old, teacher, own, seed)
    updates = math.ceil((epochs or _EPOCHS) * len(own) / _OWN_A_BATCH)
    updates = updates if epochs else max(updates, _LEAST_UPDATES)

    members = []
    for member in watched(teacher.members, "Tuning"):
        lessons = [
            _labelled(believed(member, [codes])[0], each, ontology)
            for codes, each in zip(own, taught, strict=True)
        ]
        student, random = copy.deepcopy(member).requires_grad_().eval(), Random(seed)
        optimiser = torch.optim.Adam(student.parameters(), fused=True)
        new_words = student.embedding.weight[len(old.vocabulary) :].detach()
        for update in watched(range(updates), "Tuning"):
            batch = random.choices(lessons, k=_OWN_A_BATCH) + rehearsal.lessons(member, _REHEARSED_A_BATCH)
            start, rate = new_words.clone(), learning_rate * one_cycle((update + 0.5) / updates)
            descend(student, optimiser, _loss(student, batch), rate)
            new_words.add_(new_words - start, alpha=_EMBEDDING_HASTE - 1)
        members.append(student)

    description = f"{old.name}, tuned on {counted(len(data.dialogs) - len(held), 'dialog')} with seed {seed}"
    tuned = dataclasses.replace(
        teacher, members=tuple(members), info=replace(old.info, description=description)
    )
    # The figures are those of the weights as a file holds them.
    tuned = model_from_bytes(model_to_bytes(tuned), name)
    known = outputs(old.ontology)
    held_out = [data.dialogs[index] for index in sorted(held)]
    fresh = Batch(rehearsal.dialogs(_CHECKED_DIALOGS))
    added = [each for each in outputs(ontology) if each not in known and each[1] not in (NONE, DONTCARE)]
    before, after = (_joint(each, held_out, tuple(ontology.goals)) for each in (old, tuned))
    report = "No dialog was held out, so its accuracy on new ones is not known."
    if held_out:
        report = (
            f"On {counted(len(held_out), 'dialog')} held out, joint accuracy went from "
            f"{before.accuracy:.1%} to {after.accuracy:.1%} of {counted(after.n, 'turn')}."
        ) + " An earlier tuning may have learnt them." * bool(old.info.held_out)
    return Tuning(
        dataclasses.replace(tuned, info=replace(tuned.info, held_out=report)),
        list(tuned.vocabulary.words[len(old.vocabulary) :]),
        [f"{slot}={value}" if value else f"request({slot})" for slot, value in added],
        held_out,
        before,
        after,
        float((_tops(teacher, fresh) == _tops(tuned, fresh)).all(0).mean()),
    )


def _to_hold_out(dialogs: Sequence[Dialog], is_corrected: Sequence[bool], seed: int) -> set[int]:
    """A fifth, at random, but never the last dialog that has some value."""
    goals = [{goal for turn in each.turns for goal in turn.goals or ()} for each in dialogs]
    left, held = Counter(goal for each in goals for goal in each), set[int]()
    for index in sorted(Random(seed).sample(range(len(dialogs)), len(dialogs)), key=is_corrected.__getitem__):
        if len(held) < len(dialogs) // _HELD_OUT_EVERY and all(left[goal] > 1 for goal in goals[index]):
            held.add(index)
            left.subtract(goals[index])
    return held


def _wider(old: Ontology, labels: Ontology) -> Ontology:
    goals = {slot: old.goals.get(slot, ()) + labels.goals.get(slot, ()) for slot in old.goals | labels.goals}
    requests = (*old.requests, *(spelt_as(old.requests, each) for each in labels.requests))
    return Ontology.of(goals, tuple(dict.fromkeys(requests)))


def _vocabulary(old: Model, ontology: Ontology, dialogs: Sequence[Dialog]) -> Vocabulary:
    """A word joins if its scores add up to a half."""
    heard: Counter[str] = Counter()
    for turn in (turn for each in dialogs for turn in cleaned(each, ontology, old.cleaning)):
        for step in turn.steps:
            heard.update({each.word: each.score for each in step.hypotheses})
    words = {word for word, score in heard.items() if score >= 0.5} | value_words(ontology)
    return Vocabulary((*old.vocabulary.words, *sorted(words)))


def _labelled(lesson: Lesson, dialog: Dialog, ontology: Ontology) -> Lesson:
    """What has no label stays as the old model has it."""
    beliefs, columns = lesson.beliefs.clone(), outputs(ontology)
    for row, turn in zip(beliefs, dialog.turns, strict=True):
        if turn.goals is not None:
            gold = dict(turn.goals)
            row[: ontology.value_count] = 0
            row[[columns[slot, gold.get(slot, NONE)] for slot in ontology.goals]] = 1
        if turn.requests is not None:
            row[ontology.value_count :] = 0
            row[[columns[spelt_as(ontology.requests, slot), None] for slot in turn.requests]] = 1
    return Lesson(lesson.codes, beliefs)


def _loss(network: Network, lessons: Sequence[Lesson]) -> Tensor:
    logits = network(Batch([each.codes for each in lessons])).logits
    wanted, ontology = torch.cat([each.beliefs for each in lessons]), network.ontology
    goals = [wanted[:, span] for span in ontology.spans.values()]
    return cross_entropy(logits, goals, wanted[:, ontology.value_count :], ontology) / len(logits)


def _tops(model: Model, batch: Batch) -> Ints:
    """[slot, turn]"""
    beliefs = model.side_by_side(batch)
    return np.stack([beliefs[:, span].argmax(1) for span in model.ontology.spans.values()])


def _joint(model: Model, dialogs: Sequence[Dialog], slots: Sequence[str]) -> Metric:
    scorer = Scorer(slots)
    for dialog, beliefs in zip(dialogs, model.track_many(dialogs), strict=True):
        scorer.add(dialog, map(Prediction, beliefs), schedule_1(dialog.turns, slots, ()))
    return scorer.scores().joint
