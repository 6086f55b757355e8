"""What is in view: the turn, the selection, the cleaning, and whose gates are shown."""

from msgspec.structs import replace

from demo.workspace.commands.table import browser_command
from demo.workspace.gates import GateView, place_of, unit_order
from demo.workspace.session import Session
from tracker.errors import InputError, quoted
from tracker.figures.groups import GAP
from tracker.figures.selection import Selection
from tracker.figures.theme import THEMES
from tracker.trace import Direction, Part

THRESHOLDS = (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)


@browser_command
def dismiss(session: Session) -> None:
    """Every command clears the message."""


@browser_command
def show_turn(session: Session, turn: int) -> None:
    session.turn_at(turn)
    session.go_to(turn)


@browser_command
def select(
    session: Session,
    index: int,
    arc: int | None = None,
    part: Part = Part.USER,
    turn: int | None = None,
    piece: int | None = None,
) -> None:
    session.go_to(session.turn if turn is None else turn, Selection(index, arc, part))
    session.state(GateView).piece = (place_of(session), max(piece, 0)) if piece else None


@browser_command
def show_step(session: Session, value: int) -> None:
    select(session, value)


@browser_command
def panel(session: Session, title: str | None) -> None:
    session.panel = title


@browser_command
def threshold(session: Session, value: int) -> None:
    session.cleaning = replace(session.cleaning, threshold=THRESHOLDS[value])


@browser_command
def ghosts(session: Session, value: bool) -> None:
    session.all_ghosts = value


@browser_command
def member(session: Session, value: int) -> None:
    session.use_member(value)


@browser_command
def direction(session: Session, value: Direction) -> None:
    if session.model.members[session.member].config.bidirectional:
        session.direction = value


@browser_command
def enlarge(session: Session, quantity: str) -> None:
    session.enlarged = None if session.enlarged == quantity else quantity


@browser_command
def unit(session: Session, value: str | int) -> None:
    text, units = str(value), session.units
    if text and not (text.isdecimal() and len(text) < 6 and 1 <= int(text) <= units):
        raise InputError(f"the units are numbered from 1 to {units}, so there is no unit {quoted(text)}")
    session.unit = int(text) - 1 if text else None


@browser_command
def cell(session: Session, value: int) -> None:
    order = unit_order(session)
    if (clicked := order[min(max(value, 0), len(order) - 1)]) != GAP:
        session.unit = None if clicked == session.unit else clicked


@browser_command
def order_by_number(session: Session, value: bool) -> None:
    session.state(GateView).by_number = value


@browser_command
def ask_about(session: Session, slot: str) -> None:
    session.state(GateView).slot = place_of(session), slot


@browser_command
def appearance(session: Session, theme: str, scale: float) -> None:
    """Streamlit's own report of the theme can be stale, so the browser sends what it sees."""
    session.theme, session.scale = THEMES[theme], scale
