"""What is on one visitor's screen, as a value that a link or the talk's undo can hold."""

from msgspec import Struct
from msgspec.structs import replace

from demo.workspace.history import Version
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.figures.selection import Belief, Selection
from tracker.model.interventions import Intervention
from tracker.trace import Direction

_BLANK = Version(Dialog("", ()), ())


class View(Struct, frozen=True, omit_defaults=True):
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

    def on(self, original: Dialog = _BLANK.dialog, version: Version = _BLANK) -> "View":
        """The same of another dialog. It is stored with a blank one, since dialogs are stored as edits."""
        return replace(self, original=original, dialog=version.dialog, origins=version.origins)
