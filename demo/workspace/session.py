"""One visitor's work: the dialog and its edits, the model, and what is selected."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import count
from threading import RLock
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.history import History, Version
from demo.workspace.view import View
from tracker.dialog import WELCOME, Cnet, Dialog, Turn, edits
from tracker.dialog.cost import check_cost
from tracker.errors import InputError, quoted
from tracker.figures.selection import Belief, Selection, most_telling_step
from tracker.figures.theme import LIGHT, Theme
from tracker.model import Model
from tracker.phrasing import counted, sentence
from tracker.trace import Direction, Part, Trace, TurnTrace

REMEMBERED_DIALOGS = 100
REMEMBERED_FILES = 20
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


class File(NamedTuple):
    """What one opening brought. A lone dialog that is named after its file needs no `name`."""

    name: str
    dialogs: Sequence[Dialog]


class Session:
    def __init__(self, dialog: Dialog, model_name: str, *, is_shared: bool = False) -> None:
        # Streamlit starts a new run before the old one has stopped.
        self.lock = RLock()
        self.is_shared = is_shared
        self.model_name = model_name
        self.model = resources.shared_model(model_name)
        self.own_model: Model | None = None
        self.cleaning = self.model.cleaning
        self.member = 0
        self.files: list[File] = []
        self.file: File | None = None
        self.turn = 0
        self._selection: Selection | None = None
        self._has_moved = False
        self.explained: Belief | None = None
        self.unit: int | None = None
        self.direction = Direction.FORWARD
        self.enlarged: str | None = None
        self.all_ghosts = False
        self.panel: str | None = None
        self.theme: Theme = LIGHT
        self.scale = 1.0
        self.narrow = False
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
    def dialogs(self) -> Sequence[Dialog]:
        """Those of the file that was last opened or picked from."""
        return self.file.dialogs if self.file else ()

    @property
    def collection(self) -> str:
        return self.file.name if self.file else ""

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
        slots = {slot for turn in self.dialog.turns for slot in self.model.ontology.gold(turn.goals)}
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

    def open(
        self,
        dialogs: Sequence[Dialog],
        collection: str = "",
        index: int = 0,
        turn: int = 0,
        instead_of: Sequence[Dialog] = (),
    ) -> None:
        """Add a file's dialogs to the picker, and show one. `instead_of` is an earlier reading of it."""
        self.show(dialogs[index], turn)
        others = [each for each in self.files if each.dialogs not in (dialogs, instead_of)]
        self.file = File(collection, dialogs)
        self.files = [self.file, *others[: REMEMBERED_FILES - 1]]
        edited = [each for each in self.histories if each.current != each.original]
        if again := sum(each.original.dialog in dialogs for each in edited):
            which = (
                "This dialog"
                if again == 1 and self.is_edited
                else f"In this file, {counted(again, 'dialog')}"
            )
            self.message = (
                f"{which} still ha{'s' if again == 1 else 've'} your edits. Reset gives what the file holds."
            )
        if len(others) >= REMEMBERED_FILES:
            oldest = others[-1].name or others[-1].dialogs[0].id
            self.message = f"The picker lists {REMEMBERED_FILES} files, so {quoted(oldest)} has left it."

    def close(self, file: File) -> None:
        """Its dialog in view, and those with edits, stay in the picker."""
        self.files = [each for each in self.files if each is not file]
        if self.file is file:
            self.file = next(iter(self.files), None)

    def show(self, dialog: Dialog, turn: int | None = None) -> None:
        """A dialog shown lately comes back with its edits. An example opens on its point, its last turn."""
        if not dialog.turns:
            raise InputError(f"the dialog {quoted(dialog.id)} has no turns")
        self.check_cost(dialog)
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

    @property
    def histories(self) -> list[History]:
        """Those of `recent`."""
        return list(reversed(self._histories.values()))

    def remember(self, history: History) -> None:
        self._histories[history.original.dialog] = history

    def set_aside(self, original: Dialog) -> Dialog:
        """Make a dialog's edits a dialog of their own, so that others can take their place."""
        history = self._histories[original]
        name = self._unused_name(f"{history.current.dialog.id} (yours{f' {n}' * (n > 1)})" for n in count(1))
        self.remember(aside := history.named(name))
        return aside.current.dialog

    def edited(self, dialog: Dialog) -> Dialog:
        """A dialog as the user has left it."""
        history = self._histories.get(dialog)
        return dialog if history is None else history.current.dialog

    def go_to(self, turn: int, selection: Selection | None = None) -> None:
        """It tracks nothing. Tracking can be stopped, which must not leave a change half made."""
        self.turn = min(max(turn, 0), len(self.dialog.turns) - 1)
        self._selection, self._has_moved = selection, True

    @property
    def selection(self) -> Selection | None:
        """The one that was asked for if the turn has that step, and otherwise its most telling step."""
        with self.lock:
            if self._has_moved:
                self._selection, self._has_moved = self._fitted(self._selection), False
            return self._selection

    def edit(self, dialog: Dialog, gesture: str | None = None) -> None:
        """Record an undoable change that keeps the number of turns."""
        self._record(Version(dialog, self.history.current.origins), gesture)

    def new_dialog(self) -> None:
        name = self._unused_name(f"My dialog {number}" for number in count(1))
        self.show(Dialog(name, (Turn(Cnet(), WELCOME),), "Typed in the app."))
        self.panel = None

    def describe(self, name: str, source: str) -> None:
        """Rename the dialog and say what it is. This is an edit like any other."""
        if not (name := " ".join(name.split())):
            raise InputError("a dialog needs a name")
        self.edit(replace(self.dialog, id=name, source=source.strip()))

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

    def reset(self, version: Version | None = None) -> None:
        """Back to an earlier version, the original by default. This too can be undone."""
        self.history.record(version or self.history.original)
        self.go_to(self.turn, self._selection)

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
        self.go_to(self.turn, self._selection)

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
        gates = (self.direction, self.unit, self.all_ghosts)
        return View(self.original, dialog, origins, self.model_name, self.cleaning, *pointing, *gates)

    def restore(self, view: View) -> None:
        """Show a snapshot. One that does not hold together is refused before anything changes."""
        view.check()
        self.check_cost(view.original)
        self.check_cost(view.dialog)
        self.use_model(view.model)
        self.cleaning = replace(view.cleaning, best_path_only=self.model.cleaning.best_path_only)
        self.use_member(view.member)
        self.show(view.original)
        self.history.record(Version(view.dialog, view.origins))
        self.go_to(view.turn, view.selection)
        self.explained = (
            view.explained if view.explained and view.explained.is_in(self.model.ontology) else None
        )
        self.panel, self.all_ghosts = view.panel, view.all_ghosts
        self.unit = view.unit if view.unit in range(self.units) else None
        if self.model.members[self.member].config.bidirectional:
            self.direction = view.direction

    def check_cost(self, dialog: Dialog) -> None:
        """On a shared server, one visitor's dialog must not starve the others."""
        if self.is_shared:
            check_cost(dialog)

    def _fitted(self, selection: Selection | None) -> Selection | None:
        steps = len(self.dialog.turns[self.turn].cnet.steps)
        if selection is not None:
            in_part = steps
            if selection.part is Part.SYSTEM:
                in_part = sum(step.part is Part.SYSTEM for step in self.turn_trace.steps)
            if 0 <= selection.index < in_part:
                return selection
        return most_telling_step(self.turn_trace) or (Selection(0) if steps else None)

    def _unused_name(self, names: Iterator[str]) -> str:
        used = {version.dialog.id for each in self.histories for version in (each.original, each.current)}
        return next(name for name in names if name not in used)

    def _record(self, version: Version, gesture: str | None = None) -> None:
        self.check_cost(version.dialog)
        dialog = resources.truly_described(version.dialog, self.original)
        self.history.record(version._replace(dialog=dialog), gesture)
        self.go_to(self.turn, self._selection)

    def _go_to_change(self, before: Dialog) -> None:
        """Nothing is undone out of sight."""
        pairs = zip((*before.turns, None), (*self.dialog.turns, None), strict=False)
        changed = [index for index, (old, new) in enumerate(pairs) if old != new]
        if changed and self.turn not in changed:
            self.go_to(changed[0])
        else:
            self.go_to(self.turn, self._selection)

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
