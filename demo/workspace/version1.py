"""What a version 1 link holds, as MessagePack. Links outlive releases, so these types never change.

They repeat the library's on purpose: those are free to change, and a new field here needs a new version.
"""

from typing import Annotated

from msgspec import Meta, Struct

from demo.workspace.history import Version
from demo.workspace.view import View
from tracker.dialog import Act, Cnet, Dialog, Hypothesis, Step, Turn
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError
from tracker.figures.selection import Belief, Selection
from tracker.trace import Part

_Index = Annotated[int, Meta(ge=0, lt=2**31)]


class _Step(Struct, array_like=True):
    arcs: Annotated[list[tuple[str, float, _Index]], Meta(min_length=1)]  # word, score, id
    times: tuple[float, float] | None


class _Turn(Struct, array_like=True):
    steps: list[_Step]
    acts: list[tuple[str, tuple[tuple[str, str | None], ...]]]
    system_text: str
    transcript: str | None
    goals: tuple[tuple[str, str], ...] | None
    requests: tuple[str, ...] | None


class Original(Struct, array_like=True):
    """The whole dialog before any edit, even if it is an example, since examples may change."""

    id: str
    source: str
    turns: list[_Turn]


# Each turn is its index in the original, if it has one, and its content, if that differs.
Turns = list[tuple[_Index | None, _Turn | None]]


class Changes(Struct, array_like=True):
    turns: Turns
    model: str
    threshold: float
    remove_interjections: bool
    fill_missing: bool
    turn: _Index
    selection: tuple[_Index, _Index | None, bool] | None  # step, arc, whether it is the system's
    explained: tuple[str, str | None] | None
    member: _Index
    panel: str | None


def original_of(dialog: Dialog) -> Original:
    return Original(dialog.id, dialog.source, list(map(_written, dialog.turns)))


def dialog_of(stored: Original) -> Dialog:
    """Held to the same rules as a file."""
    dialog = Dialog(stored.id, tuple(map(_read, stored.turns)), stored.source)
    check_dialog(dialog)
    return dialog


def turns_of(original: Dialog, version: Version) -> Turns:
    return [
        (origin, None if origin is not None and turn == original.turns[origin] else _written(turn))
        for origin, turn in zip(version.origins, version.dialog.turns, strict=True)
    ]


def version_of(original: Dialog, stored: Turns) -> Version:
    """No turn can be used twice, so a short link stays a small dialog."""
    origins = tuple(origin for origin, _ in stored)
    used = [origin for origin in origins if origin is not None]
    if len(set(used)) < len(used) or any(origin >= len(original.turns) for origin in used):
        raise InputError("its edits belong to another dialog")
    turns = []
    for origin, turn in stored:
        if turn is not None:
            turns.append(_read(turn))
        elif origin is not None:
            turns.append(original.turns[origin])
        else:
            raise InputError("its turns are incomplete")
    dialog = Dialog(original.id, tuple(turns), original.source)
    check_dialog(dialog)
    return Version(dialog, origins)


def view_of(original: Dialog, changes: Changes) -> View:
    dialog, origins = version_of(original, changes.turns)
    selection = None
    if changes.selection:
        index, arc, system = changes.selection
        selection = Selection(index, arc, Part.SYSTEM if system else Part.USER)
    return View(
        original=original,
        dialog=dialog,
        origins=origins,
        model=changes.model,
        cleaning=Cleaning(changes.threshold, changes.remove_interjections, changes.fill_missing),
        turn=changes.turn,
        selection=selection,
        explained=None if changes.explained is None else Belief(*changes.explained),
        member=changes.member,
        panel=changes.panel,
    )


def _written(turn: Turn) -> _Turn:
    steps = [
        _Step([(each.word, each.score, each.id) for each in step.hypotheses], step.times)
        for step in turn.cnet.steps
    ]
    acts = [(act.name, act.slots) for act in turn.acts]
    return _Turn(steps, acts, turn.system_text, turn.transcript, turn.goals, turn.requests)


def _read(turn: _Turn) -> Turn:
    cnet = Cnet(tuple(Step(tuple(Hypothesis(*arc) for arc in step.arcs), step.times) for step in turn.steps))
    acts = tuple(Act(*act) for act in turn.acts)
    return Turn(cnet, acts, turn.system_text, turn.transcript, turn.goals, turn.requests)
