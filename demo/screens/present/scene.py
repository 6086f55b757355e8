"""What a scene puts on the screen."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from tracker.dialog import Dialog
from tracker.figures.svg import Drawing
from tracker.figures.theme import Theme


class Live(StrEnum):
    """The ways in which the inspector's view can stand on a slide."""

    PLAYER = "player"
    INSPECTOR = "inspector"
    CALL = "call"


@dataclass(frozen=True)
class Slide:
    """`lead` gives the idea, and `finding` what the model did with this dialog. Each should fit a line.

    `controls` and `aside` are HTML, and the other strings plain text.
    `subject` is what the inspector should open, if that is not the dialog on stage.
    `narrow_figure` stands in on a 4:3 screen, where the figure's small print would be too small.
    With `live`, the figure is only for files and print.
    """

    title: str
    lead: str
    finding: str
    figure: Callable[[Theme], Drawing] | None
    note: str = ""
    controls: str = ""
    aside: str = ""
    subject: Dialog | None = None
    narrow_figure: Callable[[Theme], Drawing] | None = None
    live: Live | None = None
