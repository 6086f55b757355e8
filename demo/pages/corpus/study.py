"""One visitor's view of a corpus: the slot, the tab and the filters, and what the browser can do to them."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from weakref import WeakKeyDictionary

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from demo.host.surface import Command
from demo.pages.compare.contenders import Contender
from demo.pages.inspect.commands import parse_score
from demo.pages.inspect.explaining.inquiry import WHY_PANEL
from demo.pages.inspect.explaining.ranking import strongest_word
from demo.workspace.session import Session
from tracker.analysis import Cause, Collection, Decision, Filter, Outcome, Row, Survey, rows
from tracker.errors import InputError, quoted
from tracker.figures.selection import Belief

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
    """The inspector's model over a collection, with its 1-best or cnet rival as the baseline."""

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
    def is_labelled(self) -> bool:
        return any(turn.counted for turn in self.survey.turns)

    @property
    def outcomes(self) -> dict[Outcome, str]:
        """Those that can be told here, with their names."""
        if self.own == self.rival:
            return {Outcome.RIGHT: "right", Outcome.WRONG: "wrong"} if self.is_labelled else {}
        different = {Outcome.DIFFERENT: "cnet and 1-best differ"}
        if not self.is_labelled:
            return different
        own, rival = ("1-best", "cnet") if self.own.cleaning.best_path_only else ("cnet", "1-best")
        return {
            Outcome.RIGHT: "right",
            Outcome.WRONG: "wrong",
            Outcome.SAVED: f"{own} right, {rival} wrong",
            Outcome.SPOILT: f"{rival} right, {own} wrong",
        } | different


class Request(Struct, frozen=True):
    do: str
    value: str | int | bool = ""
    dialog: int = 0
    turn: int = 0
    slot: str = ""
    low: float = 0.0
    high: float = 1.0
    confusion: tuple[str, str, str] | None = None
    source: str = ""


@dataclass
class Study:
    """It outlives a visit to the inspector, so that the user comes back to the same rows."""

    findings: Findings | None = None
    slot: str | None = None
    tab: Tab = Tab.TURNS
    filter: Filter = field(default_factory=Filter)
    order: Order = Order.CORPUS
    page: int = 0
    first_causes: bool = False
    opened: tuple[int, int] | None = None
    leaving: bool = False
    message: str = ""

    def look_at(self, collection: Collection, *surveyed: tuple[Contender, Survey]) -> Findings:
        """The model's survey, then its rival's. Filters that make no sense for them are dropped."""
        if self.slot not in surveyed[0][1].slots:
            self.slot = None
        findings = Findings(collection, *surveyed[0], *surveyed[1], self.slot)
        if self.findings == findings:
            return self.findings
        if self.findings is None or self.findings.collection is not collection:
            self.filter, self.opened = Filter(), None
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


_studies: WeakKeyDictionary[Session, Study] = WeakKeyDictionary()


def study_of(session: Session) -> Study:
    return _studies.setdefault(session, Study())


def handle(session: Session, command: Command) -> None:
    request, study = msgspec.convert(command, Request), study_of(session)
    text, now = str(request.value), study.filter
    study.message = ""
    match request.do:
        case "tab":
            study.tab = Tab(text)
        case "slot":
            study.slot, study.filter = text or None, replace(now, confusion=None)
        case "order":
            study.order, study.page = Order(text), 0
        case "page":
            study.page = max(int(text), 0)
        case "first_causes":
            study.first_causes = bool(request.value)
        case "outcome":
            study.narrow(replace(now, outcome=Outcome(text) if text else None))
        case "words":
            study.narrow(replace(now, words=text[:200].strip()))
        case "lowest" | "highest":
            _set_bound(study, request.do, text.strip())
        case "only":
            study.narrow(Filter(Outcome(text) if text else None))
        case "cause":
            study.narrow(Filter(first_cause=Cause[text]) if study.first_causes else Filter(cause=Cause[text]))
        case "confusion":
            study.narrow(Filter(confusion=request.confusion))
        case "confidence":
            study.narrow(Filter(lowest=request.low, highest=request.high))
        case "any_error":
            study.narrow(replace(now, cause=None, first_cause=None, confusion=None))
        case "open":
            _open(session, study, request)


def _set_bound(study: Study, name: str, text: str) -> None:
    try:
        bound = parse_score(text) if text else float(name == "highest")
    except InputError:
        bound = -1
    if 0 <= bound <= 1:
        study.narrow(replace(study.filter, **{name: bound}))
    else:
        study.message = f"A confidence is from 0 to 1, or a percentage, and {quoted(text)} is not."


def _open(session: Session, study: Study, request: Request) -> None:
    if study.findings is None or study.findings.collection.name != request.source:
        return
    session.show(study.findings.collection.dialog(request.dialog), request.turn)
    session.message = "This dialog still has your edits; the table shows it without them." * session.is_edited
    belief = Belief(request.slot, str(request.value))
    if belief.is_in(session.model.ontology):
        session.explained, session.panel = belief, WHY_PANEL
        session.go_to(session.turn, strongest_word(session))
    study.opened, study.leaving = (request.dialog, request.turn), True
