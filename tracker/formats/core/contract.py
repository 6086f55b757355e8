"""What a format module provides, and what its reader hands back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct, to_builtins

from tracker.dialog import Act, Cnet, Dialog, Turn
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.scores import ScoreDomain
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.source import Source

if TYPE_CHECKING:
    from tracker.lattice import Lattice

# The acts of a turn whose file says nothing about the system. Reading replaces them, and reports it.
UNSTATED_ACTS: tuple[Act, ...] = (Act(""),)
BRING_IN = "To bring its words in, save them as a table with the columns start, end, word and confidence"


@dataclass(frozen=True)
class Utterance:
    """A cnet or a turn that belongs to no dialog yet, and becomes one. Speakers share a `recording`."""

    id: str
    heard: Cnet | Turn
    lattice: "Lattice | None" = None
    transcript: str | None = None
    speaker: str = ""
    recording: str = ""

    @property
    def turn(self) -> Turn:
        return (
            self.heard
            if isinstance(self.heard, Turn)
            else Turn(self.heard, UNSTATED_ACTS, "", self.transcript)
        )


class Assumption(NamedTuple):
    """One sentence for the user. `option` names the field of ReadOptions that changes it from `value`."""

    text: str
    option: str | None = None
    value: object = None


class Setup(Struct, frozen=True, omit_defaults=True):
    """The tracker that was in view when a dialog file was saved. `model` is a name, and never a path."""

    model: str
    threshold: float
    remove_interjections: bool
    fill_missing: bool
    interventions: tuple[Any, ...] = ()

    @classmethod
    def of(cls, model: str, cleaning: Cleaning, interventions: Sequence[object]) -> "Setup":
        rules = (cleaning.threshold, cleaning.remove_interjections, cleaning.fill_missing)
        return cls(model, *rules, tuple(to_builtins(interventions)))

    @property
    def cleaning(self) -> Cleaning:
        return Cleaning(self.threshold, self.remove_interjections, self.fill_missing)


@dataclass
class Job:
    """One reading of one file: what the user said about it, and what had to be assumed."""

    source: Source
    options: ReadOptions = field(default_factory=ReadOptions)
    assumptions: dict[str, Assumption] = field(default_factory=dict)
    setup: Setup | None = None

    def assume(self, text: str, option: str | None = None, value: object = None, kind: str = "") -> None:
        """Only the first about each option, or of each `kind`, is kept."""
        self.assumptions.setdefault(option or kind or text, Assumption(text, option, value))

    def number(self, option: str, default: float, text: str) -> float:
        """The option, or else its default. `text` has a place for it."""
        value = default if getattr(self.options, option) is None else getattr(self.options, option)
        self.assume(text.format(value), option, value)
        return value

    def domain(self, likely: ScoreDomain, usual: ScoreDomain | None = ScoreDomain.PROBABILITY) -> ScoreDomain:
        """The user's choice, or else `likely`. What is `usual` for the format goes without saying."""
        domain = self.options.score_domain or likely
        if self.options.score_domain or domain is not usual:
            self.assume(f"The scores are read as {domain.phrase}.", "score_domain", domain)
        return domain

    def overfull(self, total: float, place: str) -> None:
        self.assume(f"Some steps' scores sum to more than 1, such as {total:g} in {place}.", kind="overfull")

    def name(self, number: int, total: int) -> str:
        """The id of a dialog or utterance that the file does not name."""
        return f"{self.source.stem}-{number}" if total > 1 else self.source.stem

    def lines(self, is_data: Callable[[str], object], *comments: str) -> Iterator[tuple[int, str]]:
        """The numbered lines from the first that `is_data`, without blank ones and `comments`."""
        if title := self.source.title_lines(is_data):
            lines = "line is" if title == 1 else f"{title} lines are"
            self.assume(f"The first {lines} taken for a title and skipped.")
        filled = (numbered for numbered in self.source.lines() if numbered[1])
        return (numbered for numbered in islice(filled, title, None) if not numbered[1].startswith(comments))


class Evidence(IntEnum):
    """How sure a format's `recognises` is. Surer formats are asked first."""

    MAGIC_BYTES = 0
    KEYWORDS = 1
    SHAPE = 2
    LOOSE_SHAPE = 3
    LAST_RESORT = 4


@dataclass(frozen=True)
class Writer:
    """`keeps` tells users what survives, beyond words and scores. If not `whole`, only cnets do."""

    write: Callable[[Sequence[Dialog]], str]
    extension: str
    keeps: str
    whole: bool = True


@dataclass(frozen=True)
class Format:
    """The modules of tracker.formats define these. `name` is what --format takes."""

    name: str
    title: str
    recognises: Callable[[Source], bool]
    read: Callable[[Job], Iterable[Dialog | Utterance]]
    evidence: Evidence = Evidence.KEYWORDS
    writer: Writer | None = None
