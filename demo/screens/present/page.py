"""The talk in Streamlit: one surface that fills the window, and the few widgets that lie over it."""

from pathlib import Path

import streamlit as st

from demo.host.fragments import fragment
from demo.host.keeper import write_address
from demo.host.visitor import Arrival
from demo.kit.figures import Figure
from demo.kit.inspector import show_call, show_inspector, show_player
from demo.kit.menus.figures import download_menu
from demo.kit.regions import show_regions
from demo.screens.present import commands as commands  # Enters them in the table.
from demo.screens.present.cast import cnet_model
from demo.screens.present.frame import drawn, regions
from demo.screens.present.scene import Live, Slide
from demo.screens.present.setup import setup_dialog
from demo.workspace.session import Session
from demo.workspace.talk import Overlay, Talk, talk_of

_FOLDER = Path(__file__).parent
_PLACE = "scene"


def show(session: Session) -> None:
    with session.lock:
        talk, arrival = talk_of(session), session.state(Arrival)
        asked = st.query_params.get(_PLACE) if talk.follows_address else None
        place, talk.follows_address = asked or talk.stage.place, False
        if arrival.is_new or not talk.has_begun:
            if not arrival.is_linked:
                talk.come_back()
            # A link's own dialog goes on stage.
            if not talk.has_begun and not (asked and arrival.is_linked and not talk.script.fingerprint):
                talk.begin()
            talk.has_begun = True
            talk.go_to(place)
    st.html(_FOLDER / "page.css")
    _stage(talk, is_setting_up := talk.overlay is Overlay.SETUP)
    if is_setting_up:
        setup_dialog(talk)


@fragment
def _stage(talk: Talk, is_setting_up: bool) -> None:
    session, shown = talk.session, list[Slide | None]()

    def draw() -> dict[str, str]:
        talk.take_stage()
        slide, html = drawn(talk, is_still=talk.overlay is Overlay.EDITOR)
        shown.append(slide)
        return regions(talk, slide, html)

    show_regions("talk", session, draw, _FOLDER / "slide.css")
    # Only a run of the whole page opens or closes the dialog, which must not be inside this fragment.
    if is_setting_up != (talk.overlay is Overlay.SETUP):
        st.rerun()
    slide, is_bare = shown[-1], talk.overlay in (None, Overlay.SETUP)
    with st.container(key="talk_download"):
        if talk.overlay is Overlay.EDITOR:
            st.html('<i class="talk-editing script-only"></i>')
        elif slide and slide.figure:
            figure = Figure(slide.title, slide.figure, caption=slide.note)
            download_menu("talk_figure", session, figure, label="")
    with st.container(key="talk_widgets"):
        if slide and slide.live and is_bare:
            _live(talk, slide)
    if st.query_params.get(_PLACE) != talk.written.place:
        st.query_params[_PLACE] = talk.written.place
    write_address(session)


def _live(talk: Talk, slide: Slide) -> None:
    session, written = talk.session, talk.written
    has_prose = slide.lead or written.before.text.strip() or written.after.text.strip()
    height = f"calc(100vh - {9.8 if has_prose else 7}rem)"
    with st.container(key="talk_player"):
        if slide.live is Live.PLAYER:
            show_player(Live.PLAYER, session, cnet_model(session), height)
        elif slide.live is Live.CALL:
            show_call("scene_call", session, height, is_brief=True)
        else:
            show_inspector("scene_inspector", session, height)
