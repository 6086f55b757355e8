"""One visitor's work: the dialog and its edits, the model, and what is selected."""

import dataclasses
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from enum import StrEnum
from itertools import count
from pathlib import PurePath
from threading import RLock
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.history import History, Version
from demo.workspace.view import View
from tracker.conversation import CONFIRM_BELOW
from tracker.dialog import WELCOME, Cnet, Dialog, Turn, edits
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.cost import check_cost
from tracker.errors import InputError, quoted
from tracker.figures.selection import Belief, Selection, most_telling_step
from tracker.figures.theme import LIGHT, Theme
from tracker.formats.core.contract import Setup
from tracker.lattice import Lattice
from tracker.limits import Limit
from tracker.model import Model
from tracker.model.files import are_alike
from tracker.model.interventions import Intervention, from_data
from tracker.phrasing import counted, sentence
from tracker.trace import Direction, Part, Trace, TurnTrace

INTERVENTIONS = Limit(100, "changes to a model")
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
    # By the index of a dialog, and of its turn.
    lattices: Mapping[tuple[int, int], Lattice] = MappingProxyType({})
    # `Desk.packed`, for reading it another way.
    brought: str = ""


class Extra(NamedTuple):
    """Another kind of file, as it came: venues, predictions or a talk. `more` has the files that it names."""

    kind: str
    name: str
    data: bytes
    more: tuple[tuple[str, bytes], ...] = ()


class Session:
    def __init__(self, dialog: Dialog, model_name: str, *, is_shared: bool = False) -> None:
        # Streamlit starts a new run before the old one has stopped.
        self.lock = RLock()
        self.is_shared = is_shared
        self.model_name = model_name
        # `model` is `trained`, with the visitor's interventions.
        self.model = self.trained = resources.shared_model(model_name)
        self.own_models: dict[str, Model] = {}
        self.extras: list[Extra] = []
        self.confirm_below = CONFIRM_BELOW
        # What Compare and Corpus set the model against, if not its twin.
        self.rival = resources.asked_for()[1]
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
        self.by_number = False
        self.all_ghosts = self.labelling = False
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
        self.history: History
        self.show(dialog)

    def state(self, kind: type[T], *arguments: object) -> T:
        """This visitor's one instance of a feature's state, made on first use."""
        with self.lock:
            if kind not in self._states:
                self._states[kind] = kind(*arguments)
            kept: T = self._states[kind]
        return kept

    def copy(self, *shared: type) -> "Session":
        """One that can show other things without this one following. It has only the `shared` states."""
        other = copy(self)
        other.lock, other.files, other._histories = RLock(), list(self.files), dict(self._histories)
        other._states = {kind: self.state(kind) for kind in shared}
        return other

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
    def is_changed(self) -> bool:
        """Whether the dialog or the model differs from the baseline's."""
        return self.is_edited or bool(self.model.interventions)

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
        return self._trace_of(self.dialog, self.model)

    @property
    def baseline(self) -> Trace:
        """The original dialog under the model as it was trained, and the same cleaning."""
        return self._trace_of(self.original, self.trained)

    @property
    def turn_trace(self) -> TurnTrace:
        return self.trace.turns[self.turn]

    def open(self, file: File, index: int = 0, turn: int = 0, instead_of: Sequence[Dialog] = ()) -> None:
        """Add a file's dialogs to the picker, and show one. `instead_of` is an earlier reading of it."""
        dialogs = file.dialogs
        self.show(dialogs[index], turn)
        others = [each for each in self.files if each.dialogs not in (dialogs, instead_of)]
        self.file = file
        self.files = [self.file, *others]
        if again := sum(
            each is not dialog for dialog, each in zip(dialogs, self.all_edited(dialogs), strict=True)
        ):
            which = (
                "This dialog"
                if again == 1 and self.is_edited
                else f"In this file, {counted(again, 'dialog')}"
            )
            self.message = (
                f"{which} still ha{'s' if again == 1 else 've'} your edits. Reset gives what the file holds."
            )

    def add_file(self, file: File) -> File:
        """At the end of the picker, unless it is there already."""
        if not file.dialogs:
            raise InputError("it has no dialogs")
        self.files += [file] * (file not in self.files)
        return self.files[self.files.index(file)]

    def add_extra(self, extra: Extra) -> Extra:
        """Another of the same name stays, and this one is numbered."""
        same_kind = [each for each in self.extras if each.kind == extra.kind]
        if same := next((each for each in same_kind if each[2:] == extra[2:]), None):
            return same
        path = PurePath(extra.name)
        names = (f"{path.stem} ({number}){path.suffix}" if number > 1 else extra.name for number in count(1))
        name = next(name for name in names if all(each.name != name for each in same_kind))
        self.extras.append(extra if name == extra.name else extra._replace(name=name))
        return self.extras[-1]

    def is_listed(self, dialog: Dialog) -> bool:
        return dialog in resources.examples() or any(dialog in file.dialogs for file in self.files)

    def arrange(self, turns: Mapping[str, int], files: Sequence[File]) -> None:
        """`turns` is by `History.name`, latest first. `files` has the one in use, then the picker's."""
        ranks = {name: -rank for rank, name in enumerate(turns)}
        self._histories = dict(sorted(self._histories.items(), key=lambda each: ranks.get(each[1].name, 1)))
        for history in self._histories.values():
            history.turn = turns.get(history.name, history.turn)
        places = {id(file): place for place, file in enumerate(files)}
        self.files.sort(key=lambda file: places.get(id(file), -1))
        self.file = files[0] if files else self.file

    def close(self, file: File) -> None:
        """Its dialog in view, and those with edits, stay in the picker."""
        self.files = [each for each in self.files if each is not file]
        if self.file is file:
            self.file = next(iter(self.files), None)

    def show(self, dialog: Dialog, turn: int | None = None) -> None:
        """An edited dialog comes back as it was left. An example opens on its point, its last turn."""
        if not dialog.turns:
            raise InputError(f"the dialog {quoted(dialog.id)} has no turns")
        self.check_cost(dialog)
        remembered = self._histories.pop(dialog, None)
        for each in [key for key, history in self._histories.items() if not history.is_touched]:
            del self._histories[each]
        self.history = self._histories[dialog] = remembered or History(dialog)
        self.explained = None
        if turn is None and remembered:
            turn = remembered.turn
        elif turn is None:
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

    def admit(self, history: History, whence: str, *, by_name: bool = True) -> History:
        """A dialog from elsewhere joins the visitor's own. It is renamed if it would pass for one."""
        for version in (history.original, history.current):
            self.check_cost(version.dialog)
        name, original = history.current.dialog.id, history.original.dialog
        if (same := self._histories.get(original)) and same.is_touched and same.current == history.current:
            return same
        for number in count(1):
            rivals = [self._histories[original]] if original in self._histories else []
            if by_name or number > 1:
                rivals += [
                    each for each in self.histories if each.current.dialog.id == history.current.dialog.id
                ]
            rivals = [each for each in rivals if each.is_touched]
            if same := next((each for each in rivals if each.current.dialog == history.current.dialog), None):
                return same
            if not rivals:
                break
            if not (by_name or history.is_touched):
                return rivals[0]
            history = history.named(f"{name} ({whence}{f' {number}' * (number > 1)})")
            original = history.original.dialog
        self._histories[original] = history
        self.history = self._histories[self.original]
        return history

    def all_edited(self, dialogs: Sequence[Dialog]) -> list[Dialog]:
        """`edited` for each. The ids spare hashing a whole corpus."""
        ids = {each.original.dialog.id for each in self._histories.values() if each.current != each.original}
        return [self.edited(dialog) if dialog.id in ids else dialog for dialog in dialogs]

    def edited(self, dialog: Dialog) -> Dialog:
        """A dialog as the user has left it."""
        history = self._histories.get(dialog)
        return dialog if history is None or history.current == history.original else history.current.dialog

    def go_to(self, turn: int, selection: Selection | None = None) -> None:
        """It tracks nothing. Tracking can be stopped, which must not leave a change half made."""
        self.turn = self.history.turn = min(max(turn, 0), len(self.dialog.turns) - 1)
        self._selection, self._has_moved = selection, True
        self.piece = 0
        self.slot: int | None = None

    @property
    def selection(self) -> Selection | None:
        """The one that was asked for if the turn has that step, and otherwise its most telling step."""
        with self.lock:
            if self._has_moved:
                self._selection, self._has_moved = self._fitted(self._selection), False
            return self._selection

    def edit(self, dialog: Dialog, gesture: str | None = None) -> None:
        """Record an undoable change that keeps the number of turns."""
        self.record(self.history, Version(dialog, self.history.current.origins), gesture)

    def new_dialog(self) -> None:
        self.show(Dialog(self.unused_name("My dialog"), (Turn(Cnet(), WELCOME),), "Typed in the app."))
        self.panel = None

    def describe(self, history: History, name: str, source: str) -> None:
        """Rename a dialog and say what it is. This is an edit like any other."""
        if not (name := " ".join(name.split())):
            raise InputError("a dialog needs a name")
        dialog, origins = history.current
        self.record(history, Version(replace(dialog, id=name, source=source.strip()), origins))

    def add_turn(self, turn: Turn) -> None:
        dialog, origins = self.history.current
        self.record(self.history, Version(edits.insert_turn(dialog, len(origins), turn), (*origins, None)))
        self.go_to(len(origins))

    def record(
        self, history: History, version: Version, gesture: str | None = None, travelled: str | None = None
    ) -> None:
        """Of any dialog, in view or not. It may have been `travelled` to, by an undo or a redo."""
        self.check_cost(version.dialog)
        version = version._replace(dialog=resources.truly_described(version.dialog, history.original.dialog))
        if travelled == "undo" and history.past and history.past[-1] == version:
            history.undo()
        elif travelled == "redo" and version in history.future[-1:]:
            history.redo()
        else:
            history.record(version, gesture)
        if history is self.history:
            self.go_to(self.turn, self._selection)
        else:
            self._histories[history.original.dialog] = history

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
        model = self.own_models.get(name) or resources.shared_model(name)
        # A threshold that the user has moved stays; otherwise each model brings its own.
        moved = self.cleaning.threshold != self.model.cleaning.threshold
        threshold = (self.cleaning if moved else model.cleaning).threshold
        self.cleaning = model.cleaning_for(threshold, replace(self.cleaning, best_path_only=False))
        self.model, self.trained, self.model_name = model, model, name
        self.use_member(0)
        if self.explained and not self.explained.is_in(model.ontology):
            self.explained = None
        self.go_to(self.turn, self._selection)

    def use_own_model(self, model: Model) -> None:
        self.use_model(self.add_model(model))

    def add_model(self, model: Model) -> str:
        """Returns its name in the picker. Another model of the same name stays, and this one is numbered."""
        for number in count(1):
            name = f"{model.name}{f' {number}' * (number > 1)}"
            here = self.own_models.get(label := f"{name} (uploaded)")
            if here is None:
                self.own_models[label] = (
                    model if name == model.name else dataclasses.replace(model, name=name)
                )
            if here is None or are_alike(here, model):
                break
        return label

    def remove_model(self, name: str) -> None:
        if name == self.model_name:
            self.use_model(resources.start_model())
        self.own_models.pop(name, None)

    @property
    def setup(self) -> Setup:
        return Setup.of(self.model_name, self.cleaning, self.model.interventions)

    def intervene(self, interventions: Sequence[Intervention]) -> None:
        """In place of those that the model has."""
        INTERVENTIONS.check(len(interventions))
        if tuple(interventions) != self.model.interventions:
            self.model = self.trained.intervene(*interventions) if interventions else self.trained

    def use_member(self, index: int, unit: int | None = None, *, backward: bool = False) -> None:
        """Whose gates to show. Another network's units mean other things, so none stays selected."""
        self.member = index if 0 <= index < len(self.model.members) else 0
        self.unit = unit if unit in range(self.units) else None
        backward &= self.model.members[self.member].config.bidirectional
        self.direction = Direction.BACKWARD if backward else Direction.FORWARD

    @property
    def model_names(self) -> list[str]:
        return [*resources.model_sources(), *self.own_models]

    def snapshot(self) -> View:
        dialog, origins = self.history.current
        pointing = (self.turn, self.selection, self.explained, self.member, self.panel)
        gates = (self.direction, self.unit, self.all_ghosts, self.model.interventions)
        return View(self.original, dialog, origins, self.model_name, self.cleaning, *pointing, *gates)

    def restore(self, view: View) -> str:
        """Show a snapshot, and say if its model is missing. That is only a name, so never leads to a file."""
        self.check_cost(view.original)
        self.check_cost(view.dialog)
        notice = self._set_up(view.model, view.cleaning, view.interventions)
        self.use_member(view.member, view.unit, backward=view.direction is Direction.BACKWARD)
        self.show(view.original)
        self.history.record(Version(view.dialog, view.origins))
        self.go_to(view.turn, view.selection)
        self.explained = (
            view.explained if view.explained and view.explained.is_in(self.model.ontology) else None
        )
        self.panel, self.all_ghosts = view.panel, view.all_ghosts
        return notice

    def use_setup(self, setup: Setup) -> str:
        return self._set_up(setup.model, setup.cleaning, from_data(setup.interventions))

    def _set_up(self, model: str, cleaning: Cleaning, interventions: Sequence[Intervention]) -> str:
        """As a link or a file asks. Returns what could not be done."""
        name = next((each for each in (model, f"{model} (uploaded)") if each in self.model_names), None)
        self.use_model(name or self.model_name)
        self.cleaning = self.model.cleaning_for(None, replace(cleaning, best_path_only=False))
        if name is None:
            return f"The model {quoted(model)} is not here. These beliefs are {self.model_name}’s."
        try:
            self.intervene(interventions)
        except InputError as error:
            return f"The model is shown unaltered: {error}."
        return ""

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

    def unused_name(self, stem: str) -> str:
        used = {version.dialog.id for each in self.histories for version in (each.original, each.current)}
        return next(name for number in count(1) if (name := f"{stem} {number}") not in used)

    def _go_to_change(self, before: Dialog) -> None:
        """Nothing is undone out of sight."""
        pairs = zip((*before.turns, None), (*self.dialog.turns, None), strict=False)
        changed = [index for index, (old, new) in enumerate(pairs) if old != new]
        if changed and self.turn not in changed:
            self.go_to(changed[0])
        else:
            self.go_to(self.turn, self._selection)

    def _trace_of(self, dialog: Dialog, model: Model) -> Trace:
        self._traces = [
            (each, trace)
            for each, trace in self._traces
            if (trace.cleaning, trace.member) == (self.cleaning, self.member)
            if (each is self.model and trace.dialog is self.dialog)
            or (each is self.trained and trace.dialog is self.original)
        ]
        for each, trace in self._traces:
            if each is model and trace.dialog is dialog:
                return trace
        self._traces.append((model, model.trace(dialog, cleaning=self.cleaning, member=self.member)))
        return self._traces[-1][1]
