"""One visitor's view of a corpus: the slot, the tab and the filters, and what the browser can do to them."""

from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, partial
from itertools import dropwhile, islice
from typing import Literal

from msgspec.structs import replace

from demo.kit.sources import Edited
from demo.workspace.commands import browser_command
from demo.workspace.commands.editing import parse_score
from demo.workspace.commands.reviewing import Review
from demo.workspace.contenders import Contender
from demo.workspace.inquiry import WHY_PANEL, strongest_word
from demo.workspace.session import Page, Session
from tracker.analysis import Cause, Collection, Decision, Filter, Outcome, Row, Survey, lead_in, rows
from tracker.beliefs import NONE
from tracker.corpora.bootstrap import Lead
from tracker.dialog import Dialog
from tracker.errors import InputError, quoted
from tracker.figures.selection import Belief
from tracker.model import Model
from tracker.phrasing import shortened

ROWS_A_PAGE = 50


class Tab(StrEnum):
    TURNS = "Turns"
    CAUSES = "Errors by cause"
    CONFUSIONS = "Confused values"
    CALIBRATION = "Calibration"
    PRUNING = "Pruning"


class Order(StrEnum):
    CORPUS = "in order"
    RISING = "least confident first"
    FALLING = "most confident first"


@dataclass(frozen=True)
class Findings:
    """One tracker over a collection, with another as the baseline."""

    collection: Collection
    own: Contender
    survey: Survey
    rival: Contender
    rival_survey: Survey
    slot: str | None

    @cached_property
    def rows(self) -> list[Row]:
        return rows(self.survey, self.slot, self.rival_survey)

    @cached_property
    def lead(self) -> Lead | None:
        is_scored = any(row.right is not None and row.baseline_right is not None for row in self.rows)
        return lead_in(self.rows) if is_scored and self.own != self.rival else None

    @cached_property
    def is_labelled(self) -> bool:
        return any(turn.counted for turn in self.survey.turns)

    @property
    def outcomes(self) -> dict[Outcome, str]:
        """Those that can be told here, with their names."""
        if self.own == self.rival:
            return {Outcome.RIGHT: "right", Outcome.WRONG: "wrong"} if self.is_labelled else {}
        paths = [each.cleaning.best_path_only for each in (self.own, self.rival)]
        are_models = all(isinstance(each.model, Model) for each in (self.own, self.rival))
        is_classic = are_models and paths[0] != paths[1]
        different = {Outcome.DIFFERENT: "cnet and 1-best differ" if is_classic else "they differ"}
        if not self.is_labelled:
            return different
        own, rival = ("1-best", "cnet") if paths[0] else ("cnet", "1-best")
        return {
            Outcome.RIGHT: "right",
            Outcome.WRONG: "wrong",
            Outcome.SAVED: f"{own} right, {rival} wrong" if is_classic else "fixed by the first",
            Outcome.SPOILT: f"{rival} right, {own} wrong" if is_classic else "broken by the first",
        } | different


@dataclass
class Study:
    """It outlives a visit to the inspector, so that the user comes back to the same rows.

    `own` names the first tracker, where that is not the inspector's model.
    """

    source: Edited | None = None
    own: str = ""
    findings: Findings | None = None
    slot: str | None = None
    tab: Tab = Tab.TURNS
    filter: Filter = field(default_factory=Filter)
    order: Order = Order.CORPUS
    page: int = 0
    first_causes: bool = False
    opened: tuple[int, int] | None = None
    _unedited: Collection | None = None

    def look_at(self, collection: Collection, *surveyed: tuple[Contender, Survey]) -> Findings:
        """The model's survey, then its rival's. Filters that make no sense for them are dropped."""
        if self.slot not in surveyed[0][1].slots:
            self.slot = None
        findings = Findings(collection, *surveyed[0], *surveyed[1], self.slot)
        if self.findings == findings:
            return self.findings
        unedited = self.source.original if self.source else collection
        if unedited is not self._unedited:
            self.filter, self.opened, self._unedited = Filter(), None, unedited
        if self.filter.outcome not in findings.outcomes:
            self.filter = replace(self.filter, outcome=None)
        self.findings, self.page = findings, 0
        return findings

    def listed(self, findings: Findings) -> list[Row]:
        found = self.filter.apply(findings.rows)
        if self.order is not Order.CORPUS:
            found.sort(key=lambda row: row.confidence, reverse=self.order is Order.FALLING)
        return found

    def focus(self, row: Row) -> Decision:
        """The decision that a row is listed for."""
        errors = [each for each in row.errors if self.filter.matches_error(each)]
        contested = self.filter.outcome in (Outcome.SAVED, Outcome.SPOILT, Outcome.DIFFERENT)
        candidates = row.disputed if contested else errors or row.disputed
        tracked = [each for each in candidates if each.cause is not Cause.UNTRACKED] or candidates
        return tracked[0] if tracked else min(row.decisions, key=lambda each: each.belief)

    def narrow(self, filter: Filter) -> None:
        self.filter, self.tab, self.page = filter, Tab.TURNS, 0


def study_of(session: Session) -> Study:
    return session.state(Study)


@browser_command
def corpus_tab(session: Session, value: Tab) -> None:
    study_of(session).tab = value


@browser_command
def corpus_slot(session: Session, value: str) -> None:
    study = study_of(session)
    study.slot, study.filter = value or None, replace(study.filter, confusion=None)


@browser_command
def order_rows(session: Session, value: Order) -> None:
    study_of(session).order, study_of(session).page = value, 0


@browser_command
def page_of_rows(session: Session, value: int) -> None:
    study_of(session).page = max(value, 0)


@browser_command
def first_causes(session: Session, value: bool) -> None:
    study_of(session).first_causes = value


@browser_command
def filter_outcome(session: Session, value: str) -> None:
    _refine(session, outcome=Outcome(value) if value else None)


@browser_command
def filter_words(session: Session, value: str) -> None:
    _refine(session, words=value[:200])


@browser_command
def filter_confidence(session: Session, end: Literal["lowest", "highest"], value: str) -> None:
    with suppress(InputError):
        if 0 <= (bound := parse_score(value) if value else float(end == "highest")) <= 1:
            return _refine(session, **{end: bound})
    raise InputError(f"a confidence is from 0 to 1, or a percentage, and {quoted(value)} is not")


@browser_command
def any_error(session: Session) -> None:
    _refine(session, cause=None, first_cause=None, confusion=None)


@browser_command
def only_outcome(session: Session, value: str = "") -> None:
    study_of(session).narrow(Filter(Outcome(value) if value else None))


@browser_command
def only_cause(session: Session, value: str) -> None:
    study = study_of(session)
    study.narrow(Filter(first_cause=Cause[value]) if study.first_causes else Filter(cause=Cause[value]))


@browser_command
def only_confusion(session: Session, confusion: tuple[str, str, str]) -> None:
    study_of(session).narrow(Filter(confusion=confusion))


@browser_command
def only_confidence(session: Session, low: float, high: float) -> None:
    study_of(session).narrow(Filter(lowest=low, highest=high))


@browser_command
def open_row(session: Session, source: str, dialog: int, turn: int, slot: str, value: str) -> None:
    """The wrong turns after it in the list, or the rest of a filtered one, follow at the inspector's Next."""
    study = study_of(session)
    if (findings := study.findings) is None or findings.collection.name != source:
        return
    later = dropwhile(lambda row: (row.turn.dialog, row.turn.turn) != (dialog, turn), study.listed(findings))
    session.state(Review).left = [
        partial(_review, session, findings, row, study.focus(row))
        for row in islice(later, 1, None)
        if row.right is False or study.filter != Filter()
    ]
    _open(session, findings, dialog, turn, Belief(slot, value))
    session.labelling, session.destination = True, Page.INSPECT


def _review(session: Session, findings: Findings, row: Row, focus: Decision) -> bool:
    """A goal that was mended in an earlier turn may have carried forward, and made this one right."""
    turns = session.edited(_original(session, findings, row.turn.dialog)).turns
    if row.right is False and row.turn.turn < len(turns):
        gold = findings.own.model.ontology.gold(turns[row.turn.turn].goals)
        if all(gold.get(each.slot, NONE) == each.value for each in row.decisions):
            return False
    _open(session, findings, row.turn.dialog, row.turn.turn, Belief(focus.slot, focus.value))
    return True


def _original(session: Session, findings: Findings, dialog: int) -> Dialog:
    source = study_of(session).source
    is_same = source and source.original.name == findings.collection.name
    return (source.original if source and is_same else findings.collection).dialog(dialog)


def _open(session: Session, findings: Findings, dialog: int, turn: int, belief: Belief) -> None:
    session.show(_original(session, findings, dialog), turn)
    session.message = " ".join(_beyond_the_model(findings, dialog, turn))
    if belief.is_in(session.model.ontology) and not session.model.inexact(session.member):
        session.explained, session.panel = belief, WHY_PANEL
        session.go_to(session.turn, strongest_word(session))
    study_of(session).opened = dialog, turn


def _beyond_the_model(findings: Findings, dialog: int, turn: int) -> list[str]:
    """Errors that the inspector's bars cannot show, since the model has no output for them."""
    row = next(each for each in findings.rows if (each.turn.dialog, each.turn.turn) == (dialog, turn))
    goals, notes = findings.own.model.ontology.goals, []
    for each in row.errors:
        if each.cause is Cause.UNTRACKED:
            lack = "has no such value" if each.slot in goals else f"does not track {shortened(each.slot, 30)}"
            notes.append(
                f"Wrong{' only' * (len(row.errors) == 1)} on {shortened(each.slot, 30)}: "
                f"the gold is “{shortened(str(each.gold), 40)}”, and this model {lack}."
            )
    return notes[:2]


def _refine(session: Session, **changes: object) -> None:
    study_of(session).narrow(replace(study_of(session).filter, **changes))
