"""What is on one visitor's screen, as a value that a link or the talk's undo can hold."""

from msgspec import Struct

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.figures.selection import Belief, Selection
from tracker.model.interventions import Intervention
from tracker.trace import Direction


class View(Struct, frozen=True):
    original: Dialog
    dialog: Dialog
    origins: tuple[int | None, ...]
    model: str
    cleaning: Cleaning
    turn: int = 0
    selection: Selection | None = None
    explained: Belief | None = None
    member: int = 0
    panel: str | None = None
    direction: Direction = Direction.FORWARD
    unit: int | None = None
    all_ghosts: bool = False
    interventions: tuple[Intervention, ...] = ()
