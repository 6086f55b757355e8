"""Where a talk stands. Its dialog, edits and model are the session's, so the inspector shows the same."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from demo.workspace import calls, resources
from demo.workspace.history import History, Version
from demo.workspace.sample import suits
from demo.workspace.session import File, Page, Session
from demo.workspace.stored import Edits, Index, checked
from demo.workspace.studio import Studio
from demo.workspace.talks.deck import Cue, SceneName, Written
from demo.workspace.talks.script import Script
from demo.workspace.view import View
from tracker.dialog import Cnet, Dialog, Turn
from tracker.dialog.cleaning import THRESHOLDS, Cleaning
from tracker.errors import InputError
from tracker.figures.selection import Selection
from tracker.formats.core.contract import Setup
from tracker.model import Model
from tracker.trace import Trace

TALK_DIALOG = "The talk’s dialog"
_REMEMBERED_TRACES = 6


class Overlay(StrEnum):
    KEYS = "keys"
    SETUP = "setup"
    EDITOR = "editor"


@dataclass
class Stage:
    """The talk's own settings. Its cleaning stays in its scene, so that heavy pruning spoils no later one."""

    place: str = ""
    cleaning: Cleaning = field(default_factory=Cleaning)
    unit: int | None = None
    call: Dialog | None = None


class Loan(NamedTuple):
    """`subject` stands in for the dialog on stage. `setup` is the tracker to go back to, if any."""

    subject: Dialog
    dialog: Dialog
    turn: int
    selection: Selection | None
    setup: Setup | None


class KeptStage(Struct, array_like=True):
    """For keeping.py. `loan` has the dialog to go back to, and `brought` is `Talk.take_stage`'s."""

    talk: str
    fingerprint: str
    place: str
    threshold: float
    remove_interjections: bool
    unit: int | None
    loan: tuple[Dialog, Index, Setup | None] | None = None
    brought: Edits | None = None


class Talk:
    def __init__(self, session: Session) -> None:
        self.session, self.script, self.stage = session, Script(session), Stage()
        self.overlay: Overlay | None = None
        self.has_begun = self.is_presenting = False
        self.follows_address = True
        self.before_reset: tuple[View, Stage, Loan | None, list[History]] | None = None
        self._after_reset: object = None
        self.as_brought: dict[Dialog, Version] = {}
        self.loan: Loan | None = None
        self.staged: Dialog | None = None
        self._trace = lru_cache(_REMEMBERED_TRACES)(_trace)

    @property
    def index(self) -> int:
        return self.script.deck.index(self.stage.place)

    @property
    def written(self) -> Written:
        return self.script.deck.slides[self.index]

    def begin(self) -> None:
        """A talk that names no dialog takes the visitor's, unless that is the one that the app opens on."""
        self._give_back()
        cue, self.has_begun = self.script.deck.cue, True
        if cue.dialog is None and self.session.dialog == resources.examples()[0]:
            self.show_own_dialog()
        self._follow(cue)
        self.stage, self.session.message = Stage(), self.script.notice or self.session.message

    def come_back(self) -> None:
        """A call or an empty dialog must be chosen on stage. So must any, if the talk names its own."""
        self._give_back()
        session, cue = self.session, self.script.deck.cue
        is_blank = not any(turn.cnet.steps for turn in session.dialog.turns)
        if (cue.dialog or is_blank or calls.is_call(session.original)) and session.original != self.staged:
            if dialog := self.staged or cue.dialog:
                session.show(dialog, None if self.staged else cue.turn)
            else:
                self.show_own_dialog()

    def shows(self, dialog: Dialog) -> bool:
        deck = self.script.deck
        return dialog in (self.staged, deck.cue.dialog, *(each.cue.dialog for each in deck.slides))

    def go_to(self, place: str) -> None:
        """A slide's own dialog and model are on stage only while it is."""
        self._give_back()
        self.stage.place = place
        self.stage.place, cue = self.written.place, self.written.cue
        if self.written.scene is SceneName.CONVERSATION and cue.dialog is None:
            call = self.stage.call or calls.blank_call(self.session)
            cue = dataclasses.replace(cue, dialog=call, turn=len(self.session.edited(call).turns) - 1)
        if cue != Cue():
            self._lend(cue)

    def leave_for(self, subject: Dialog | None) -> None:
        self.session.destination, self.overlay = Page.INSPECT, None
        if subject is not None and subject != self.session.original:
            self._give_back()
            self._lend(Cue(subject))

    def _lend(self, cue: Cue) -> None:
        session = self.session
        setup = session.setup if cue.setup or cue.model or cue.threshold is not None else None
        self.loan = Loan(
            cue.dialog or session.original, session.original, session.turn, session.selection, setup
        )
        self._follow(cue)

    def _give_back(self) -> None:
        """A dialog that was opened meanwhile stays on stage."""
        session, loan, self.loan = self.session, self.loan, None
        if loan and loan.setup:
            session.use_setup(loan.setup)
        if loan and (is_call := calls.is_call(session.original)) | (session.original == loan.subject):
            self.stage.call = session.original if is_call else self.stage.call
            session.show(loan.dialog)
            session.go_to(loan.turn, loan.selection)

    def _follow(self, cue: Cue) -> None:
        session = self.session
        with session.acting(keep_message=True):
            if cue.setup and not cue.model:
                session.message = session.use_setup(cue.setup) or session.message
            if cue.model:
                session.use_model(cue.model)
            session.cleaning = session.model.cleaning_for(cue.threshold, session.cleaning)
            if cue.dialog and (
                lattices := {(0, at): each for (id, at), each in cue.lattices.items() if id == cue.dialog.id}
            ):
                session.add_file(File("", (cue.dialog,), lattices))
            if cue.dialog:
                session.show(cue.dialog)
                session.go_to(cue.turn, cue.selection)

    def understudy(self) -> "Talk":
        """A copy, for drawing other slides while this one stays where it is."""
        copy = talk_of(self.session.copy(Studio))
        copy.script = dataclasses.replace(self.script, session=copy.session)
        copy.stage, copy.loan = dataclasses.replace(self.stage), self.loan
        return copy

    def changed_setups(self) -> tuple[Setup | None, Setup | None]:
        """The talk's tracker, and this slide's own. Each is None if it is as the file has it."""
        fresh, lent, now = self.understudy(), self.loan and self.loan.setup, self.session.setup
        fresh._use_first_model()
        fresh._follow(dataclasses.replace(self.script.deck.cue, dialog=None))
        shared = None if fresh.session.setup == (lent or now) else lent or now
        fresh.session.use_setup(lent or now)
        fresh._follow(dataclasses.replace(self.written.cue, dialog=None))
        return shared, None if fresh.session.setup == now else now

    def _use_first_model(self) -> None:
        self.session.use_model(resources.start_model())
        self.session.cleaning = self.session.model.cleaning

    def kept(self) -> KeptStage:
        session, stage, loan = self.session, self.stage, self.loan
        is_lent = loan and (loan.subject == session.original or calls.is_call(session.original))
        brought = (
            self.as_brought.get(session.original) if is_lent or self.staged == session.original else None
        )
        return KeptStage(
            self.script.own,
            self.script.fingerprint,
            stage.place,
            stage.cleaning.threshold,
            stage.cleaning.remove_interjections,
            stage.unit,
            (loan.dialog, loan.turn, loan.setup) if loan and is_lent else None,
            Edits.of(session.original, brought) if brought else None,
        )

    def resume(self, kept: KeptStage) -> None:
        """Where the app's talk file has changed meanwhile, that is the one to give."""
        session, is_same = self.session, kept.fingerprint == self.script.fingerprint
        threshold = kept.threshold if kept.threshold in THRESHOLDS else Cleaning().threshold
        self.script.own, self.has_begun = kept.talk * is_same, is_same
        self.stage = Stage(kept.place, Cleaning(threshold, kept.remove_interjections), kept.unit)
        if kept.loan:
            self.loan = Loan(session.original, checked(kept.loan[0]), kept.loan[1], None, kept.loan[2])
            self.staged = self.loan.dialog
        if kept.brought:
            self.staged = self.staged or session.original
            self.as_brought[session.original] = kept.brought.read(session.original)

    def go_on_writing(self, name: str, text: str) -> None:
        """Text that no server saw becomes a talk of its own, as another tab may have changed the old one."""
        script = self.script
        old = script.talks.get(name, script.given)
        if (data := text.encode(errors="replace")) != old.data:
            script.own = self.session.add_extra(old._replace(data=data)).name
            self.overlay = Overlay.EDITOR

    def cleaning(self, model: Model) -> Cleaning:
        """The inspector's cleaning, as it applies to any model."""
        return model.cleaning_for(None, replace(self.session.cleaning, best_path_only=False))

    def trace(self, model: Model, dialog: Dialog | None = None, cleaning: Cleaning | None = None) -> Trace:
        """Of the dialog on stage, unless another is given."""
        session = self.session
        if model is session.model and dialog is None and cleaning is None:
            return session.trace
        return self._trace(model, dialog or session.dialog, cleaning or self.cleaning(model))

    @property
    def labelled(self) -> Dialog:
        """The dialog on stage. Labels given for other words are no evidence, so they are left out."""
        (dialog, origins), original = self.session.history.current, self.session.original
        turns, is_changed = [], False
        for index, (turn, origin) in enumerate(zip(dialog.turns, origins, strict=True)):
            was = turn if origin is None else original.turns[origin]
            is_reworded = _words(turn) != _words(was)
            # A goal is carried from turn to turn.
            is_changed |= is_reworded or origin != index or turn.acts != was.acts
            stale = ["goals"] * is_changed + ["transcript", "requests"] * is_reworded
            if origin is not None:
                turn = replace(
                    turn, **{name: None for name in stale if getattr(turn, name) == getattr(was, name)}
                )
            turns.append(turn)
        return replace(dialog, turns=tuple(turns))

    def show_own_dialog(self) -> None:
        """A model of another domain, named at the start, has the first example made for it."""
        first, *_ = examples = resources.examples()
        usual = next(each for each in examples if each.id == TALK_DIALOG)
        self.session.show(usual if suits(usual, resources.shared_model(resources.start_model())) else first)

    def take_stage(self) -> Version:
        """The dialog as it came on stage. Only scores are edited there, so other words make a new start."""
        session = self.session
        current, brought = session.history.current, self.as_brought.get(session.original)
        self.staged = self.staged if self.loan else session.original
        if brought is None or unscored(brought.dialog) != unscored(current.dialog):
            recent = session.recent
            self.as_brought = {each: kept for each, kept in self.as_brought.items() if each in recent}
            self.as_brought[session.original] = brought = current
        return brought

    @property
    def is_edited(self) -> bool:
        return self.session.history.current != self.take_stage()

    def undo_edits(self) -> None:
        with self._resetting():
            self.session.reset(self.take_stage())

    def reset(self) -> None:
        session, deck = self.session, self.script.deck
        with self._resetting() as reverted:
            self._give_back()
            self._use_first_model()
            self.overlay, self.as_brought = None, {}
            self.show_own_dialog()
            session.go_to(len(session.original.turns) - 1)
            self.begin()
            own = {session.original, *(each.cue.dialog for each in deck.slides)}
            reverted += [
                each
                for each in session.histories
                if each.original.dialog in own and each.current != each.original
            ]
            for history in reverted:
                history.record(history.original)
            self.go_to("")

    @contextmanager
    def _resetting(self) -> Iterator[list[History]]:
        """Add to the list any history that gets one more version."""
        before = (self.session.snapshot(), dataclasses.replace(self.stage), self.loan)
        yield (reverted := list[History]())
        # A second press must not overwrite what the first one put aside.
        if reverted or (self.session.snapshot(), self.stage, self.loan) != before:
            self.before_reset = (*before, reverted)
        self._after_reset = self._work

    def undo_reset(self) -> None:
        if self.before_reset and self._work != self._after_reset:
            raise InputError(
                "the reset can no longer be undone, since that would discard what you did after it"
            )
        if self.before_reset:
            view, self.stage, self.loan, reverted = self.before_reset
            for history in reverted:
                history.undo()
            self.session.restore(view)
            self.before_reset = None

    @property
    def _work(self) -> object:
        return {each.name: each.current for each in self.session.histories if each.is_touched}


def talk_of(session: Session) -> Talk:
    return session.state(Talk, session)


def _words(turn: Turn) -> list[set[str]]:
    return [{each.word for each in step.hypotheses} for step in turn.cnet.steps]


def unscored(dialog: Dialog) -> object:
    return dialog.id, dialog.source, [(_words(turn), replace(turn, cnet=Cnet())) for turn in dialog.turns]


def _trace(model: Model, dialog: Dialog, cleaning: Cleaning) -> Trace:
    return model.trace(dialog, cleaning=cleaning)
