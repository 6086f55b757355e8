"""A talk as it was read: its slides, what each puts on stage, and its mistakes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from demo.workspace.talks.markup import Markup
from tracker.dialog import Dialog
from tracker.figures.selection import Selection
from tracker.formats.core.contract import Setup
from tracker.lattice import Lattice

NO_MARKUP = Markup("", "", "", "")


class SceneName(StrEnum):
    """What a `scene` block can name. `demo.screens.present.scenes` draws each."""

    PIPELINE = "pipeline"
    OUTPUTS = "outputs"
    CLEANING = "cleaning"
    ARCHITECTURE = "architecture"
    CELL = "cell"
    WRITES = "writes"
    STEP = "step"
    POOLING = "pooling"
    PLAYBACK = "playback"
    CONTEST = "contest"
    RESULTS = "results"
    LIMITS = "limits"
    CALLS = "calls"
    CONVERSATION = "conversation"
    INSPECTOR = "inspector"
    QR = "qr"


class Mistake(NamedTuple):
    line: int
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


@dataclass(frozen=True)
class Cue:
    """What a slide or a whole talk puts on stage. Where it is None, things stay as they are.

    `lines` are those of the file that give its dialog, turn and word, and `model_lines` the rest.
    """

    dialog: Dialog | None = None
    turn: int = 0
    selection: Selection | None = None
    model: str | None = None
    threshold: float | None = None
    setup: Setup | None = None
    lattices: Mapping[tuple[str, int], Lattice] = field(default_factory=dict, compare=False)
    lines: tuple[int, ...] = field(default=(), compare=False)
    model_lines: tuple[int, ...] = field(default=(), compare=False)
    is_typed: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Written:
    """One slide of the file. `place` is its number, such as 5 or 5.2, and 0 for the title.

    `before` and `after` stand around its scene, and `notes` is HTML. A scene with a mistake is not drawn,
    and `failure` says why.
    """

    place: str
    line: int
    before: Markup
    after: Markup = NO_MARKUP
    notes: str = ""
    scene: SceneName | None = None
    cue: Cue = Cue()
    failure: str = ""

    @property
    def number(self) -> int:
        return int(self.place.partition(".")[0])


@dataclass(frozen=True)
class Deck:
    """`settings` has the front matter, which opens at `front_line`, and `files` each file that it names.

    `named` has their paths by their bare names, also for those that are missing.
    """

    settings: Mapping[str, str]
    cue: Cue
    slides: tuple[Written, ...]
    mistakes: tuple[Mistake, ...]
    files: Mapping[str, bytes]
    front_line: int = 0
    named: Mapping[str, str] = field(default_factory=dict)

    def index(self, name: str) -> int:
        """Of the slide with that number. Anything unknown starts the talk."""
        return next((at for at, each in enumerate(self.slides) if each.place == name), 0)

    def at_line(self, line: int) -> Written:
        return next((each for each in reversed(self.slides) if each.line <= line), self.slides[0])
