"""What is on one visitor's screen, as a value that a link or the talk's undo can hold."""

from msgspec import Struct

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.errors import InputError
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

    def check(self) -> None:
        """A view from outside may not hold together."""
        known = (None, *range(len(self.original.turns)))
        if not self.original.turns or not self.origins or len(self.origins) != len(self.dialog.turns):
            raise InputError("its turns are incomplete")
        if not set(self.origins) <= set(known):
            raise InputError("its edits belong to another dialog")
