"""What plugs into the main screen. A feature lives in its own module and adds a line here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from demo.corpus_picker import corpus_picker
from demo.exporting.toolbar import export_menu
from demo.opening.notes import dialog_notes
from demo.opening.open_menu import open_menu
from demo.opening.save_menu import save_menu
from demo.pages.inspect import timelines
from demo.pages.inspect.explaining import marks
from demo.pages.inspect.explaining.inquiry import WHY_PANEL
from demo.pages.inspect.explaining.similar import similar_panel
from demo.pages.inspect.explaining.units import units_panel
from demo.pages.inspect.explaining.why import why_panel
from demo.pages.present.way_back import back_to_talk
from demo.sharing.address import address_notes, write_address
from demo.sharing.menu import share_menu
from demo.speech.panels import has_lattice, lattice_panel, paths_panel
from demo.speech.recorder import RECORDING_PANEL, has_recording, recording_panel, speak_button
from demo.workspace.session import Session
from tracker.figures.graph import Colouring
from tracker.trace import Direction

Action = Callable[[Session], None]


@dataclass(frozen=True)
class Panel:
    """A tab under the graph, drawn only while open. Clicking a belief opens the one that `explains`."""

    title: str
    draw: Action
    shown: Callable[[Session], bool] = lambda _: True
    explains: bool = False


# Each draws one button or popover: after the dialog picker, or at the right-hand end.
TOOLBAR_START: list[Action] = [
    open_menu,
    speak_button,
    corpus_picker,
]
TOOLBAR_END: list[Action] = [
    save_menu,
    export_menu,
    share_menu,
    back_to_talk,
]

PANELS: list[Panel] = [
    Panel(WHY_PANEL, why_panel, explains=True),
    Panel("Units", units_panel),
    Panel("Similar steps", similar_panel),
    Panel("Beliefs over time", timelines.beliefs_panel),
    Panel("Pooled states", timelines.states_panel),
    Panel("Best paths", paths_panel),
    Panel("Lattice", lattice_panel, has_lattice),
    Panel(RECORDING_PANEL, recording_panel, has_recording),
]

# Plain sentences under the beliefs.
NOTES: list[Callable[[Session], Iterable[str]]] = [
    address_notes,
    dialog_notes,
    marks.order_note,
]

# These two run on every edit, and must not call Streamlit.
COLOURING: Callable[[Session], Colouring | None] = marks.colouring
UNIT_ORDER: Callable[[Session, Direction], Sequence[int] | None] = marks.unit_order

# Once for each browser tab, and whenever `Session.snapshot` has changed.
ON_START: list[Action] = []
ON_CHANGE: list[Action] = [write_address]
