"""What links and kept workspaces hold: MessagePack, then zlib, then URL-safe base64.

These types repeat the library's on purpose. Those are free to change, and these only gain fields at the end.
"""

import base64
import zlib
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from demo.workspace.history import Version
from demo.workspace.view import View
from tracker.dialog import Act, Cnet, Dialog, Hypothesis, Step, Turn
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError
from tracker.figures.selection import Belief, Selection
from tracker.limits import Limit
from tracker.model.interventions import from_data
from tracker.trace import Direction, Part

DAMAGED = "it is damaged or cut short"
NEWER = "it needs a newer release of cnet-tracker"
Index = Annotated[int, Meta(ge=0, lt=2**31)]
# Each step's arcs (word, score, id) and times.
Steps = list[tuple[Annotated[list[tuple[str, float, Index]], Meta(min_length=1)], tuple[float, float] | None]]
T = TypeVar("T")


class _Turn(Struct, array_like=True):
    steps: Steps
    acts: list[tuple[str, tuple[tuple[str, str | None], ...]]]
    system_text: str
    transcript: str | None
    goals: tuple[tuple[str, str], ...] | None
    requests: tuple[str, ...] | None


class Original(Struct, array_like=True):
    """A whole dialog, even if it is an example, since examples may change."""

    id: str
    source: str
    turns: list[_Turn]

    @classmethod
    def of(cls, dialog: Dialog) -> "Original":
        return cls(dialog.id, dialog.source, list(map(_written, dialog.turns)))

    def read(self) -> Dialog:
        """Held to the same rules as a file."""
        check_dialog(dialog := Dialog(self.id, tuple(map(_read, self.turns)), self.source))
        return dialog


class Edits(Struct, array_like=True):
    """Each turn is its index in the original, if it has one, and its content, if that differs."""

    id: str
    source: str
    turns: list[tuple[Index | None, _Turn | None]]

    @classmethod
    def of(cls, original: Dialog, version: Version) -> "Edits":
        turns = [
            (origin, None if origin is not None and turn == original.turns[origin] else _written(turn))
            for origin, turn in zip(version.origins, version.dialog.turns, strict=True)
        ]
        return cls(version.dialog.id, version.dialog.source, turns)

    def read(self, original: Dialog) -> Version:
        """No turn can be used twice, so a short link stays a small dialog."""
        origins = tuple(origin for origin, _ in self.turns)
        used = [origin for origin in origins if origin is not None]
        if len(set(used)) < len(used) or any(origin >= len(original.turns) for origin in used):
            raise InputError("its edits belong to another dialog")
        if (None, None) in self.turns:
            raise InputError("its turns are incomplete")
        turns = tuple(_read(turn) if turn else original.turns[origin or 0] for origin, turn in self.turns)
        check_dialog(dialog := Dialog(self.id, turns, self.source))
        return Version(dialog, origins)


class Changes(Struct, array_like=True):
    """The rest of a view. `id` and `source` are None while they are the original's."""

    turns: list[tuple[Index | None, _Turn | None]]
    model: str
    threshold: float
    remove_interjections: bool
    fill_missing: bool
    turn: Index
    selection: tuple[Index, Index | None, bool] | None  # step, arc, whether it is the system's
    explained: tuple[str, str | None] | None
    member: Index
    panel: str | None
    # Since version 2 of links.
    id: str | None = None
    source: str | None = None
    backward: bool = False
    unit: int | None = None
    all_ghosts: bool = False
    # Since version 3.
    interventions: list[Any] = []

    @classmethod
    def of(cls, view: View, *, with_turns: bool = True) -> "Changes":
        cleaning, selection, explained = view.cleaning, view.selection, view.explained
        original, dialog = view.original, view.dialog
        return cls(
            Edits.of(original, Version(dialog, view.origins)).turns if with_turns else [],
            view.model,
            cleaning.threshold,
            cleaning.remove_interjections,
            cleaning.fill_missing,
            view.turn,
            None if selection is None else (selection.index, selection.arc, selection.part is Part.SYSTEM),
            None if explained is None else (explained.slot, explained.value),
            view.member,
            view.panel,
            None if dialog.id == original.id else dialog.id,
            None if dialog.source == original.source else dialog.source,
            view.direction is Direction.BACKWARD,
            view.unit,
            view.all_ghosts,
            list(msgspec.to_builtins(view.interventions)),
        )

    def read(self, original: Dialog, version: Version | None = None) -> View:
        source = original.source if self.source is None else self.source
        at = self.selection
        return View(
            original,
            *(version or Edits(self.id or original.id, source, self.turns).read(original)),
            self.model,
            Cleaning(self.threshold, self.remove_interjections, self.fill_missing),
            self.turn,
            Selection(at[0], at[1], Part.SYSTEM if at[2] else Part.USER) if at else None,
            Belief(*self.explained) if self.explained else None,
            self.member,
            self.panel,
            Direction.BACKWARD if self.backward else Direction.FORWARD,
            self.unit,
            self.all_ghosts,
            from_data(self.interventions),
        )


def steps_of(cnet: Cnet) -> Steps:
    return [
        ([(each.word, each.score, each.id) for each in step.hypotheses], step.times) for step in cnet.steps
    ]


def cnet_of(steps: Steps) -> Cnet:
    return Cnet(tuple(Step(tuple(Hypothesis(*arc) for arc in arcs), times) for arcs, times in steps))


def pack(content: object) -> str:
    return base64.urlsafe_b64encode(zlib.compress(msgspec.msgpack.encode(content))).decode().rstrip("=")


def unpack(text: str, kind: type[T], limit: Limit) -> T:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(base64.urlsafe_b64decode(text + "=="), limit.most + 1)
        if stream.eof and len(data) <= limit.most:
            return msgspec.msgpack.decode(data, type=kind)
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise InputError(DAMAGED) from None
    limit.check(len(data))
    raise InputError(DAMAGED)


def _written(turn: Turn) -> _Turn:
    acts = [(act.name, act.slots) for act in turn.acts]
    return _Turn(steps_of(turn.cnet), acts, turn.system_text, turn.transcript, turn.goals, turn.requests)


def _read(turn: _Turn) -> Turn:
    acts = tuple(Act(*act) for act in turn.acts)
    return Turn(cnet_of(turn.steps), acts, turn.system_text, turn.transcript, turn.goals, turn.requests)
