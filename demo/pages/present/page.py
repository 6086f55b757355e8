"""The talk in Streamlit: one surface that fills the window, and the few widgets that lie over it."""

import logging
from functools import partial
from pathlib import Path

import streamlit as st

from demo import hooks
from demo.exporting.figures import Figure
from demo.exporting.menu import download_menu
from demo.host.surface import surface
from demo.pages.present.commands import handle
from demo.pages.present.deck import SCENES, place_named
from demo.pages.present.frame import regions
from demo.pages.present.scene import Slide
from demo.pages.present.setup import setup_dialog
from demo.pages.present.talk import Overlay, Talk
from demo.pages.present.way_back import TALK_KEY
from demo.workspace import resources
from demo.workspace.session import Session

_FOLDER = Path(__file__).parent
_KEYS = f"<script>{(_FOLDER / 'keys.js').read_text(encoding='utf-8')}</script>"
_PLACE = "scene"
_FAILED = Slide(
    "This scene could not be drawn",
    "The rest of the talk still works.",
    "Move on, or press R to go back to the talk’s own dialog.",
    None,
)
_log = logging.getLogger(__name__)


def present(session: Session) -> None:
    if TALK_KEY not in st.session_state:
        st.session_state[TALK_KEY] = _begin(session)
    talk: Talk = st.session_state[TALK_KEY]
    with session.lock:
        talk.come_back()
    st.html(_FOLDER / "page.css")
    st.html(_KEYS, unsafe_allow_javascript=True)
    _stage(talk)


def _begin(session: Session) -> Talk:
    """A dialog that the presenter chose or edited goes on stage. Otherwise the talk brings its own."""
    talk = Talk(session)
    talk.stage.place = place_named(st.query_params.get(_PLACE, ""))
    chosen = session.dialog != resources.examples()[0] or {_PLACE, "view"} <= set(st.query_params)
    if not chosen:
        talk.show_own_dialog()
    return talk


@st.fragment
def _stage(talk: Talk) -> None:
    session, slide = talk.session, _FAILED

    def draw() -> dict[str, str]:
        nonlocal slide
        place = talk.stage.place
        try:
            slide = SCENES[place.scene].slides[place.slide](talk)
            return regions(talk, slide)
        except Exception:  # A traceback on the projector would also take the keys away.
            _log.exception("Scene %s failed", place.name)
            slide = _FAILED
            return regions(talk, slide)

    surface("talk", session, draw, partial(handle, talk), _FOLDER / "slide.css")
    if talk.leaving:
        with session.lock:
            talk.leave_for(slide.subject)
        st.switch_page("views/inspector.py")
    scene = SCENES[talk.stage.place.scene]
    with st.container(key="talk_download"):
        if slide.figure:
            figure = Figure(scene.name, slide.figure, caption=slide.note)
            download_menu("talk_figure", session, figure, label="")
    with st.container(key="talk_widgets"):
        if scene.widgets and slide is not _FAILED and talk.overlay is not Overlay.KEYS:
            scene.widgets(talk)
    if st.query_params.get(_PLACE) != talk.stage.place.name:
        st.query_params[_PLACE] = talk.stage.place.name
    hooks.announce_changes(session)
    if talk.overlay is Overlay.SETUP:
        setup_dialog(talk)
