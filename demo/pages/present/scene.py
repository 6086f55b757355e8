"""What a scene is, and what it puts on the screen."""

from collections.abc import Callable
from dataclasses import dataclass

from demo.workspace.talk import Talk
from tracker.dialog import Dialog
from tracker.figures.svg import Drawing
from tracker.figures.theme import Theme


@dataclass(frozen=True)
class Slide:
    """`lead` gives the idea, and `finding` what the model did with this dialog. Each should fit a line.

    `controls` and `aside` are HTML, and the other strings plain text.
    `subject` is what the inspector should open, if that is not the dialog on stage.
    `narrow_figure` stands in on a 4:3 screen, where the figure's small print would be too small.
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


@dataclass(frozen=True)
class Scene:
    """One idea, in one slide or a few. `widgets` draws Streamlit elements over the slide.

    A scene whose widgets are its picture sets `shows_figure` to False, and its figure is only downloaded.
    A slide's address is its place in `slides`, so a new one goes last, and `order` says when it is shown.
    """

    name: str
    slides: tuple[Callable[[Talk], Slide], ...]
    widgets: Callable[[Talk], None] | None = None
    shows_figure: bool = True
    order: tuple[int, ...] = ()
