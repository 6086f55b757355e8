"""What a format module provides, and what its reader hands back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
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
OVERFULL = "Some steps' scores sum to more than 1"


@dataclass(frozen=True)
class Utterance:
    """A cnet or a turn that belongs to no dialog yet, and becomes one. Speakers share a `recording`."""

    id: str
    heard: Cnet | Turn
    lattice: "Lattice | None" = None
    transcript: str | None = None
    speaker: str = ""
    recording: str = ""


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
class Notes:
    """A reader's assumptions. Only the first about each option is kept."""

    assumptions: dict[str, Assumption] = field(default_factory=dict)
    setup: Setup | None = None

    def assume(self, text: str, option: str | None = None, value: object = None) -> None:
        self.assumptions.setdefault(option or text, Assumption(text, option, value))

    def number(self, options: ReadOptions, option: str, default: float, text: str) -> float:
        """The option, or else its default. `text` has a place for it."""
        value = default if getattr(options, option) is None else getattr(options, option)
        self.assume(text.format(value), option, value)
        return value

    def domain(self, domain: ScoreDomain) -> ScoreDomain:
        self.assume(f"The scores are read as {domain.phrase}.", "score_domain", domain)
        return domain

    def assume_once(self, kind: str, text: str) -> None:
        """Only the first example of each kind is kept."""
        self.assumptions.setdefault(kind, Assumption(text))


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
    """A module of tracker.formats defines one of these as FORMAT. `name` is what --format takes."""

    name: str
    title: str
    recognises: Callable[[Source], bool]
    read: Callable[[Source, ReadOptions, Notes], Iterable[Dialog | Utterance]]
    evidence: Evidence = Evidence.KEYWORDS
    writer: Writer | None = None
