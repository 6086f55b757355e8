"""Dialogs on their way to the browser, and back. js/dialog/edits.mjs describes their shape there."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from tracker.dialog import Act, Cnet, Dialog, Times, Turn
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError

# Each turn's index in the original dialog, or None for an added turn.
Origins = tuple[int | None, ...]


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
    origin: int | None = None


class _Changes(Struct):
    """A turn that is the original's is only its index."""

    id: str
    source: str
    turns: list[int | _Turn]


def dialog_data(dialog: Dialog) -> dict[str, Any]:
    return {"id": dialog.id, "source": dialog.source, "turns": list(map(_turn_data, dialog.turns))}


def versions_data(original: Dialog, versions: Iterable[tuple[Dialog, Origins]]) -> dict[str, Any]:
    """Each edited turn once, and each version's turns as places in the original's turns and then these."""
    edited: dict[tuple[Turn, int | None], int] = {}

    def place(turn: Turn, origin: int | None) -> int:
        if origin is not None and (turn is original.turns[origin] or turn == original.turns[origin]):
            return origin
        return edited.setdefault((turn, origin), len(original.turns) + len(edited))

    listed = [
        {"id": dialog.id, "source": dialog.source, "turns": list(map(place, dialog.turns, origins))}
        for dialog, origins in versions
    ]
    return {"turns": [_turn_data(*each) for each in edited], "versions": listed}


def edited_dialog(changes: object, original: Dialog) -> tuple[Dialog, Origins]:
    """What a browser sends is checked like any other input. No turn of the original can be used twice."""
    try:
        sent = msgspec.convert(changes, _Changes)
    except msgspec.ValidationError as error:
        raise InputError(f"the edited dialog is damaged: {error}") from None
    origins = tuple(each if isinstance(each, int) else each.origin for each in sent.turns)
    used = [origin for origin in origins if origin is not None]
    if not origins or len(set(used) & set(range(len(original.turns)))) < len(used):
        raise InputError("those edits belong to another dialog")
    turns = tuple(original.turns[each] if isinstance(each, int) else _turn(each) for each in sent.turns)
    check_dialog(dialog := Dialog(sent.id, turns, sent.source))
    return dialog, origins


def _turn_data(turn: Turn, origin: int | None = None) -> Any:
    acts = [_Act(act.name, act.slots) for act in turn.acts]
    steps = [
        _Step([_Arc(arc.word, float(arc.score)) for arc in step.hypotheses], step.times)
        for step in turn.cnet.steps
    ]
    labels = (turn.transcript, turn.goals, turn.requests)
    return msgspec.to_builtins(_Turn(acts, turn.system_text, steps, *labels, origin))


def _turn(sent: _Turn) -> Turn:
    scores = ([(arc.word, arc.score) for arc in step.arcs] for step in sent.steps)
    cnet = Cnet.from_scores(scores, [step.times for step in sent.steps])
    acts = tuple(Act(act.name, act.slots) for act in sent.acts)
    return Turn(cnet, acts, sent.prompt, sent.transcript, sent.goals, sent.requests)
