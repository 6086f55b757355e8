"""The player on a page of the app."""

import secrets
from dataclasses import dataclass, field

import streamlit as st

from demo.host.faults import faults_shown
from demo.player import assets
from demo.player.reel import Reel
from demo.workspace.session import Session
from tracker.figures.theme import THEMES
from tracker.trace import Trace

# The first delivery is small, so that the player appears at once. Later ones make scrubbing smooth.
FIRST_STEPS, LATER_STEPS = 1, 200


@dataclass
class _Showing:
    """`name` tells the browser when to drop its sheets."""

    reel: Reel
    name: str = field(default_factory=lambda: secrets.token_hex(4))
    sheets: dict[int, str] = field(default_factory=dict)


@st.fragment
@faults_shown()
def show_player(
    key: str, session: Session, *, trace: Trace | None = None, height: str = "70vh", slides: bool = False
) -> None:
    """Play `trace`, or the session's. With `slides`, type is larger and the slides keep their keys."""
    wanted = st.session_state.get(key, {}).get("wanted") or {}
    with session.lock:
        trace = trace or session.trace
        if wanted != st.session_state.get(f"{key}_answered"):
            session.theme = THEMES.get(wanted.get("theme", ""), session.theme)
    st.session_state[f"{key}_answered"] = wanted

    showing: _Showing | None = st.session_state.get(f"{key}_showing")
    if showing is None or showing.reel.trace is not trace or showing.reel.theme is not session.theme:
        showing = st.session_state[f"{key}_showing"] = _Showing(Reel(trace, session.theme, large=slides))
    # Under another model or theme, the same dialog keeps its place.
    dialog = f"{hash(trace.dialog):x}"
    if wanted.get("dialog") == dialog:
        _deliver(showing, int(wanted["sheet"]), LATER_STEPS if showing.sheets else FIRST_STEPS)
    elif not showing.sheets:
        _deliver(showing, 0, FIRST_STEPS)

    data = {
        "dialog": dialog,
        "reel": showing.name,
        "outline": showing.reel.outline(),
        "sheets": showing.sheets,
    }
    component = st.components.v2.component(
        "player", css=assets.style(), js=assets.script("../host/surface/view.js", "mount.js")
    )
    component(key=key, data=data | {"height": height, "slides": slides}, on_wanted_change=lambda: None)


def _deliver(showing: _Showing, first: int, steps: int) -> None:
    """The sheets from `first` on, until they hold that many steps."""
    reel, sheets = showing.reel, {}
    for index in range(min(max(first, 0), len(reel.sheets) - 1), len(reel.sheets)):
        sheets[index] = showing.sheets.get(index) or reel.packed(index)
        steps -= reel.sheets[index].stop - reel.sheets[index].start
        if steps <= 0:
            break
    showing.sheets = sheets
