"""One visitor's work: the dialog and its edits, the model, and what is selected."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from threading import RLock
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.history import History, Version
from tracker.dialog import Dialog, Turn, edits
from tracker.dialog.cleaning import Cleaning
from tracker.errors import InputError, quoted
from tracker.figures.selection import Belief, Selection, most_telling_step
from tracker.figures.theme import LIGHT, Theme
from tracker.model import Model
from tracker.phrasing import sentence
from tracker.trace import Direction, Part, Trace, TurnTrace

REMEMBERED_DIALOGS = 100
FAULT = "Something went wrong, and the terminal has the details. Your work is as you left it."

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Page(StrEnum):
    INSPECT = "Inspect"
    COMPARE = "Compare"
    CORPUS = "Corpus"
    PLAY = "Play"
    PRESENT = "Present"
    RESULTS = "Results"


class View(Struct, frozen=True):
    """All that it takes to show the same screen elsewhere."""

    original: Dialog
    dialog: Dialog
    origins: tuple[int | None, ...]
    model: str
    cleaning: Cleaning
    turn: int = 0
    selection: Selection | None = None
    explained: Belief | None = None
    member: int = 0
    panel: str | None = None


class Session:
    def __init__(self, dialog: Dialog, model_name: str) -> None:
        # Streamlit starts a new run before the old one has stopped.
        self.lock = RLock()
        self.model_name = model_name
        self.model = resources.shared_model(model_name)
        self.own_model: Model | None = None
        self.cleaning = self.model.cleaning
        self.member = 0
        self.dialogs: Sequence[Dialog] = ()
        self.collection = ""
        self.turn = 0
        self.selection: Selection | None = None
        self.explained: Belief | None = None
        self.unit: int | None = None
        self.direction = Direction.FORWARD
        self.enlarged: str | None = None
        self.all_ghosts = False
        self.panel: str | None = None
        self.theme: Theme = LIGHT
        self.scale = 1.0
        self.message = ""
        self.page: Page | None = None
        self.destination: Page | None = None
        self._states: dict[type, Any] = {}
        self._histories: dict[Dialog, History] = {}
        self._traces: list[tuple[Model, Trace]] = []
        self.show(dialog)

    def state(self, kind: type[T], *arguments: object) -> T:
        """This visitor's one instance of a feature's state, made on first use."""
        with self.lock:
            if kind not in self._states:
                self._states[kind] = kind(*arguments)
            kept: T = self._states[kind]
        return kept

    def has_state(self, kind: type) -> bool:
        return kind in self._states

    @contextmanager
    def acting(self, *, keep_message: bool = False) -> Iterator[None]:
        """Around whatever the visitor asks for. A refusal or a fault becomes the message."""
        with self.lock:
            self.message *= keep_message
            try:
                yield
            except InputError as error:
                self.message = sentence(error)
            except Exception:
                _log.exception("A command failed")
                self.message = FAULT

    def turn_at(self, index: int) -> Turn:
        if not 0 <= index < len(self.dialog.turns):
            raise InputError("that turn is no longer in the dialog")
        return self.dialog.turns[index]

    @property
    def units(self) -> int:
        """How many the state of the member in view has."""
        return self.model.members[self.member].config.state

    @property
    def original(self) -> Dialog:
        return self.history.original.dialog

    @property
    def dialog(self) -> Dialog:
        return self.history.current.dialog

    @property
    def is_edited(self) -> bool:
        return self.dialog != self.original

    @property
    def has_foreign_labels(self) -> bool:
        """Whether the gold labels name only slots that the model does not track."""
        slots = {slot for turn in self.dialog.turns for slot, _ in turn.goals or ()}
        return bool(slots) and slots.isdisjoint(self.model.ontology.goals)

    @property
    def origin(self) -> int | None:
        """The current turn's index in the original dialog, or None if it was added."""
        return self.history.current.origins[self.turn]

    @property
    def trace(self) -> Trace:
        return self._trace_of(self.dialog)

    @property
    def baseline(self) -> Trace:
        """The original dialog under the same model and cleaning."""
        return self._trace_of(self.original)

    @property
    def turn_trace(self) -> TurnTrace:
        return self.trace.turns[self.turn]

    def open(self, dialogs: Sequence[Dialog], collection: str = "", index: int = 0, turn: int = 0) -> None:
        """Put a file's dialogs in the picker, and show one."""
        self.show(dialogs[index], turn)
        self.dialogs, self.collection = dialogs, collection

    def show(self, dialog: Dialog, turn: int | None = None) -> None:
        """A dialog shown lately comes back with its edits. An example opens on its point, its last turn."""
        if not dialog.turns:
            raise InputError(f"the dialog {quoted(dialog.id)} has no turns")
        remembered = self._histories.pop(dialog, None)
        self.history: History = remembered or History(dialog)
        edited = [
            (key, history) for key, history in self._histories.items() if history.past or history.future
        ]
        self._histories = dict([*edited[-REMEMBERED_DIALOGS:], (dialog, self.history)])
        self.explained = None
        if turn is None:
            turn = len(self.dialog.turns) - 1 if dialog in resources.examples() else 0
        self.go_to(turn)

    @property
    def recent(self) -> list[Dialog]:
        """The current dialog and those with edits to come back to, latest first."""
        return list(reversed(self._histories))

    def edited(self, dialog: Dialog) -> Dialog:
        """A dialog as the user has left it."""
        history = self._histories.get(dialog)
        return dialog if history is None else history.current.dialog

    def go_to(self, turn: int, selection: Selection | None = None) -> None:
        self.turn = min(max(turn, 0), len(self.dialog.turns) - 1)
        cnet = self.dialog.turns[self.turn].cnet
        if selection is not None:
            steps = len(cnet.steps)
            if selection.part is Part.SYSTEM:
                steps = sum(step.part is Part.SYSTEM for step in self.turn_trace.steps)
            if not 0 <= selection.index < steps:
                selection = None
        self.selection = (
            selection or most_telling_step(self.turn_trace) or (Selection(0) if cnet.steps else None)
        )

    def edit(self, dialog: Dialog, gesture: str | None = None) -> None:
        """Record an undoable change that keeps the number of turns."""
        self._record(Version(dialog, self.history.current.origins), gesture)

    def add_turn(self, turn: Turn, index: int | None = None) -> None:
        dialog, origins = self.history.current
        index = len(origins) if index is None else index
        self._record(
            Version(edits.insert_turn(dialog, index, turn), (*origins[:index], None, *origins[index:]))
        )
        self.go_to(index)

    def remove_turn(self, index: int) -> None:
        dialog, origins = self.history.current
        self._record(Version(edits.remove_turn(dialog, index), origins[:index] + origins[index + 1 :]))
        self.go_to(index)

    def undo(self) -> None:
        before = self.dialog
        self.history.undo()
        self._go_to_change(before)

    def redo(self) -> None:
        before = self.dialog
        self.history.redo()
        self._go_to_change(before)

    def reset(self) -> None:
        """Back to the original dialog. This too can be undone."""
        self._record(self.history.original)

    def use_model(self, name: str) -> None:
        """One of `model_names`."""
        if name not in self.model_names:
            raise InputError(f"there is no model named {quoted(name)} here")
        own = self.own_model if name not in resources.model_sources() else None
        model = own or resources.shared_model(name)
        # A threshold that the user has moved stays; otherwise each model brings its own.
        moved = self.cleaning.threshold != self.model.cleaning.threshold
        self.cleaning = replace(
            self.cleaning,
            threshold=(self.cleaning if moved else model.cleaning).threshold,
            best_path_only=model.cleaning.best_path_only,
        )
        self.model, self.model_name = model, name
        self.use_member(0)
        if self.explained and not self.explained.is_in(model.ontology):
            self.explained = None
        self.go_to(self.turn, self.selection)

    def use_own_model(self, model: Model) -> None:
        self.own_model = model
        self.use_model(self.model_names[-1])

    def use_member(self, index: int) -> None:
        """Whose gates to show. Another network's units mean other things, so none stays selected."""
        self.member = index if 0 <= index < len(self.model.members) else 0
        self.unit = self.enlarged = None
        self.direction = Direction.FORWARD

    @property
    def model_names(self) -> list[str]:
        own = [f"{self.own_model.name} (uploaded)"] if self.own_model else []
        return [*resources.model_sources(), *own]

    def snapshot(self) -> View:
        dialog, origins = self.history.current
        pointing = (self.turn, self.selection, self.explained, self.member, self.panel)
        return View(self.original, dialog, origins, self.model_name, self.cleaning, *pointing)

    def restore(self, view: View) -> None:
        """Show a snapshot. One that does not hold together is refused before anything changes."""
        known = (None, *range(len(view.original.turns)))
        if not view.original.turns or not view.origins or len(view.origins) != len(view.dialog.turns):
            raise InputError("its turns are incomplete")
        if not set(view.origins) <= set(known):
            raise InputError("its edits belong to another dialog")
        self.use_model(view.model)
        self.cleaning = replace(view.cleaning, best_path_only=self.model.cleaning.best_path_only)
        self.use_member(view.member)
        self.show(view.original)
        self.history.record(Version(view.dialog, view.origins))
        self.go_to(view.turn, view.selection)
        self.explained = (
            view.explained if view.explained and view.explained.is_in(self.model.ontology) else None
        )
        self.panel = view.panel

    def _record(self, version: Version, gesture: str | None = None) -> None:
        self.history.record(version, gesture)
        self.go_to(self.turn, self.selection)

    def _go_to_change(self, before: Dialog) -> None:
        """Nothing is undone out of sight."""
        pairs = zip((*before.turns, None), (*self.dialog.turns, None), strict=False)
        changed = [index for index, (old, new) in enumerate(pairs) if old != new]
        if changed and self.turn not in changed:
            self.go_to(changed[0])
        else:
            self.go_to(self.turn, self.selection)

    def _trace_of(self, dialog: Dialog) -> Trace:
        wanted = (self.model, self.cleaning, self.member)
        kept = [pair for pair in self._traces if (pair[0], pair[1].cleaning, pair[1].member) == wanted]
        for _, trace in kept:
            if trace.dialog is dialog:
                return trace
        trace = self.model.trace(dialog, cleaning=self.cleaning, member=self.member)
        in_use = (pair for pair in kept if pair[1].dialog is self.original or pair[1].dialog is self.dialog)
        self._traces = [*in_use, (self.model, trace)]
        return trace
