"""What a format module provides, and what its reader hands back."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING

from tracker.dialog import Act, Cnet, Dialog
from tracker.errors import InputError
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.source import Source

if TYPE_CHECKING:
    from tracker.lattice import Lattice

# The acts of a turn whose file says nothing about the system. Reading replaces them, and reports it.
UNSTATED_ACTS: tuple[Act, ...] = (Act(""),)
OVERFULL = "Some steps' scores sum to more than 1"


@dataclass(frozen=True)
class Utterance:
    """One cnet from a format that knows nothing of dialogs. It becomes a dialog of one turn."""

    id: str
    cnet: Cnet
    lattice: "Lattice | None" = None
    transcript: str | None = None


@dataclass(frozen=True)
class Assumption:
    """One sentence for the user. `option` names the field of ReadOptions that changes it from `value`."""

    text: str
    option: str | None = None
    value: object = None


@dataclass
class Notes:
    """A reader's assumptions. Only the first about each option is kept."""

    assumptions: dict[str, Assumption] = field(default_factory=dict)

    def assume(self, text: str, option: str | None = None, value: object = None) -> None:
        self.assumptions.setdefault(option or text, Assumption(text, option, value))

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


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place, such as `line 3`, before the message of an InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise error.at(place) from None
