"""The talk in Streamlit: one surface that fills the window, and the few widgets that lie over it."""

from pathlib import Path

import streamlit as st

from demo.host.address import write_address
from demo.host.faults import faults_shown
from demo.kit.figures import Figure
from demo.kit.menus.figures import download_menu
from demo.kit.regions import show_regions
from demo.pages.present.commands import FAILED, drawn_slide
from demo.pages.present.deck import SCENES, place_named
from demo.pages.present.setup import setup_dialog
from demo.workspace import resources
from demo.workspace.session import Session
from demo.workspace.talk import Overlay, Talk, talk_of

_FOLDER = Path(__file__).parent
_PLACE = "scene"


def show(session: Session) -> None:
    """A dialog that the presenter chose or edited goes on stage. Otherwise the talk brings its own."""
    with session.lock:
        is_new, talk = not session.has_state(Talk), talk_of(session)
        if (
            is_new
            and session.dialog == resources.examples()[0]
            and not {_PLACE, "view"} <= set(st.query_params)
        ):
            talk.show_own_dialog()
        asked = st.query_params.get(_PLACE) if talk.follows_address else None
        talk.stage.place, talk.follows_address = place_named(asked or talk.stage.place.name), False
        talk.come_back()
    st.html(_FOLDER / "page.css")
    _stage(talk)


@st.fragment
@faults_shown()
def _stage(talk: Talk) -> None:
    session, slide = talk.session, FAILED

    def draw() -> dict[str, str]:
        nonlocal slide
        talk.take_stage()
        slide, regions = drawn_slide(talk)
        return regions

    show_regions("talk", session, draw, _FOLDER / "slide.css")
    scene = SCENES[talk.stage.place.scene]
    with st.container(key="talk_download"):
        if slide.figure:
            figure = Figure(scene.name, slide.figure, caption=slide.note)
            download_menu("talk_figure", session, figure, label="")
    with st.container(key="talk_widgets"):
        if scene.widgets and slide is not FAILED and talk.overlay is not Overlay.KEYS:
            scene.widgets(talk)
    if st.query_params.get(_PLACE) != talk.stage.place.name:
        st.query_params[_PLACE] = talk.stage.place.name
    write_address(session)
    if talk.overlay is Overlay.SETUP:
        setup_dialog(talk)
