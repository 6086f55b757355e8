"""The tabs under the graph. A panel is a module here and a line in `PANELS`, and is drawn only while open."""

from collections.abc import Callable
from typing import NamedTuple

from demo.screens.inspect.panels.lattice import has_lattice, lattice_panel, paths_panel
from demo.screens.inspect.panels.recording import recording_panel
from demo.screens.inspect.panels.similar import similar_panel
from demo.screens.inspect.panels.timelines import beliefs_panel, states_panel
from demo.screens.inspect.panels.units import units_panel
from demo.screens.inspect.panels.why import why_panel
from demo.workspace.inquiry import WHY_PANEL
from demo.workspace.session import Session
from demo.workspace.studio import RECORDING_PANEL, has_recording


class Panel(NamedTuple):
    draw: Callable[[Session], None]
    shown: Callable[[Session], bool] = lambda _: True


PANELS = {
    WHY_PANEL: Panel(why_panel),
    "Units": Panel(units_panel),
    "Similar steps": Panel(similar_panel),
    "Beliefs over time": Panel(beliefs_panel),
    "Pooled states": Panel(states_panel),
    "Best paths": Panel(paths_panel),
    "Lattice": Panel(lattice_panel, has_lattice),
    RECORDING_PANEL: Panel(recording_panel, has_recording),
}
