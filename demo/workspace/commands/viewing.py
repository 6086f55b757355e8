"""What is in view: the turn, the selection, the unit and the theme."""

from demo.workspace.commands.table import browser_command
from demo.workspace.session import Session
from tracker.figures.selection import Selection
from tracker.figures.theme import THEMES
from tracker.trace import Part


@browser_command
def dismiss(session: Session) -> None:
    """Every command clears the message."""


@browser_command
def show_turn(session: Session, turn: int) -> None:
    session.turn_at(turn)
    session.go_to(turn)


@browser_command
def select(
    session: Session, index: int, arc: int | None = None, part: Part = Part.USER, turn: int | None = None
) -> None:
    session.go_to(session.turn if turn is None else turn, Selection(index, arc, part))


@browser_command
def unit(session: Session, value: int) -> None:
    session.unit = value - 1 if 1 <= value <= session.units else None


@browser_command
def appearance(session: Session, theme: str, scale: float, narrow: bool) -> None:
    """Streamlit's own report of the theme can be stale, so the browser sends what it sees."""
    session.theme, session.scale, session.narrow = THEMES[theme], scale, narrow
