"""Where a talk stands. Its dialog, edits and model are the session's, so the inspector shows the same."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.history import Version
from demo.workspace.sample import suits
from demo.workspace.session import Page, Session
from demo.workspace.view import View
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.errors import InputError
from tracker.figures.selection import Selection
from tracker.model import Model
from tracker.trace import Trace

TALK_DIALOG = "The talk’s dialog"
_REMEMBERED_TRACES = 6


class Place(NamedTuple):
    scene: int = 0
    slide: int = 0

    @property
    def name(self) -> str:
        return f"{self.scene + 1}.{self.slide + 1}" if self.slide else str(self.scene + 1)


class Overlay(StrEnum):
    KEYS = "keys"
    SETUP = "setup"


@dataclass
class Stage:
    """The talk's own settings. Its cleaning stays in its scene, so that heavy pruning spoils no later one."""

    place: Place = field(default_factory=Place)
    cleaning: Cleaning = field(default_factory=Cleaning)
    unit: int | None = None
    question: Dialog | None = None


class Loan(NamedTuple):
    """The inspector was opened on `subject`, in place of the dialog on stage."""

    subject: Dialog
    dialog: Dialog
    turn: int
    selection: Selection | None


class Talk:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.stage = Stage()
        self.overlay: Overlay | None = None
        self.follows_address = True
        self.before_reset: tuple[View, Stage] | None = None
        self._after_reset: object = None
        self._as_brought: dict[Dialog, Version] = {}
        self.loan: Loan | None = None
        self._trace = lru_cache(_REMEMBERED_TRACES)(_trace)

    def cleaning(self, model: Model) -> Cleaning:
        """The inspector's cleaning, as it applies to any model."""
        return replace(self.session.cleaning, best_path_only=model.cleaning.best_path_only)

    def trace(self, model: Model, dialog: Dialog | None = None, cleaning: Cleaning | None = None) -> Trace:
        """Of the dialog on stage, unless another is given."""
        session = self.session
        if model is session.model and dialog is None and cleaning is None:
            return session.trace
        return self._trace(model, dialog or session.dialog, cleaning or self.cleaning(model))

    def show_own_dialog(self) -> None:
        """A model of another domain, named at the start, has the first example made for it."""
        first, *_ = examples = resources.examples()
        usual = next(each for each in examples if each.id == TALK_DIALOG)
        self.session.show(usual if suits(usual, resources.shared_model(resources.start_model())) else first)

    def take_stage(self) -> Version:
        """The dialog as it came on stage. Its original will not do: a typed dialog's is empty."""
        session = self.session
        if session.original not in self._as_brought:
            self._as_brought = {session.original: session.history.current}
        return self._as_brought[session.original]

    @property
    def is_edited(self) -> bool:
        return self.session.history.current != self.take_stage()

    def undo_edits(self) -> None:
        with self._resetting():
            self.session.reset(self.take_stage())

    def reset(self) -> None:
        session = self.session
        with self._resetting():
            session.use_model(resources.start_model())
            session.cleaning = session.model.cleaning
            self.show_own_dialog()
            session.reset()
            session.go_to(len(session.dialog.turns) - 1)
            self.stage, self.overlay = Stage(), None
            self._as_brought = {session.original: session.history.current}

    @contextmanager
    def _resetting(self) -> Iterator[None]:
        before = (self.session.snapshot(), self.stage)
        yield
        # A second press must not overwrite what the first one put aside.
        if (self.session.snapshot(), self.stage) != before:
            self.before_reset = before
        self._after_reset = self._work

    def undo_reset(self) -> None:
        if self.before_reset and self._work != self._after_reset:
            raise InputError(
                "the reset can no longer be undone, since that would discard what you did after it"
            )
        if self.before_reset:
            view, stage = self.before_reset
            self.session.restore(view)
            self.stage, self.before_reset = stage, None

    @property
    def _work(self) -> object:
        return self.session.dialog, self.stage.question

    def leave_for(self, subject: Dialog | None) -> None:
        session = self.session
        session.destination, self.overlay = Page.INSPECT, None
        if subject is not None and subject != session.original:
            self.loan = Loan(subject, session.original, session.turn, session.selection)
            session.show(subject, 0)

    def come_back(self) -> None:
        """A dialog that was opened meanwhile stays on stage."""
        session, loan, self.loan = self.session, self.loan, None
        if loan and session.original == loan.subject:
            if self.stage.question == loan.subject:
                self.stage.question = session.dialog
            session.show(loan.dialog)
            session.go_to(loan.turn, loan.selection)


def talk_of(session: Session) -> Talk:
    return session.state(Talk, session)


def _trace(model: Model, dialog: Dialog, cleaning: Cleaning) -> Trace:
    return model.trace(dialog, cleaning=cleaning)
