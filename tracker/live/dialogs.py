"""Dialogs on their way to the browser, and back. js/dialog/edits.mjs describes their shape there."""

from typing import Any

import msgspec
from msgspec import Struct

from tracker.dialog import Act, Cnet, Dialog, Times, Turn
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError


class _Arc(Struct):
    word: str
    score: float


class _Step(Struct):
    arcs: list[_Arc]
    times: Times | None


class _Act(Struct):
    name: str
    slots: tuple[tuple[str, str | None], ...]


class _Turn(Struct):
    acts: list[_Act]
    prompt: str
    steps: list[_Step]
    transcript: str | None
    goals: tuple[tuple[str, str], ...] | None
    requests: tuple[str, ...] | None


class _Dialog(Struct):
    id: str
    source: str
    turns: list[_Turn]


def dialog_data(dialog: Dialog) -> Any:
    turns = [
        _Turn(
            [_Act(act.name, act.slots) for act in turn.acts],
            turn.system_text,
            [
                _Step([_Arc(arc.word, float(arc.score)) for arc in step.hypotheses], step.times)
                for step in turn.cnet.steps
            ],
            turn.transcript,
            turn.goals,
            turn.requests,
        )
        for turn in dialog.turns
    ]
    return msgspec.to_builtins(_Dialog(dialog.id, dialog.source, turns))


def edited_dialog(data: object) -> Dialog:
    """What a browser sends is checked like any other input."""
    try:
        sent = msgspec.convert(data, _Dialog)
    except msgspec.ValidationError as error:
        raise InputError(f"the edited dialog is damaged: {error}") from None
    dialog = Dialog(sent.id, tuple(map(_turn, sent.turns)), sent.source)
    check_dialog(dialog)
    return dialog


def _turn(sent: _Turn) -> Turn:
    scores = ([(arc.word, arc.score) for arc in step.arcs] for step in sent.steps)
    cnet = Cnet.from_scores(scores, [step.times for step in sent.steps])
    acts = tuple(Act(act.name, act.slots) for act in sent.acts)
    return Turn(cnet, acts, sent.prompt, sent.transcript, sent.goals, sent.requests)
