"""Regions of HTML on a surface, in the kit's style."""

from collections.abc import Callable, Mapping
from pathlib import Path

from demo.host.surface import surface
from demo.workspace.session import Session
from tracker.figures.theme import Theme

KIT_STYLE = Path(__file__).with_name("kit.css")


def show_regions(key: str, session: Session, draw: Callable[[], Mapping[str, str]], *styles: Path) -> None:
    surface(key, session, draw, KIT_STYLE, *styles)


def show_svg(key: str, session: Session, draw: Callable[[Theme], str]) -> None:
    """A picture that follows the theme. It shrinks to the width that it is given."""
    show_regions(key, session, lambda: {"picture": draw(session.theme)})
