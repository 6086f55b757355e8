"""Choosing what is on stage, without leaving the talk."""

import streamlit as st

from demo.host.address import write_address
from demo.host.faults import faults_shown
from demo.host.markdown import plain
from demo.kit.menus.opening import open_menu
from demo.kit.pickers import dialog_picker, model_picker
from demo.workspace.talk import Talk

_TURN = "talk_turn"


def setup_dialog(talk: Talk) -> None:
    session = talk.session

    def close() -> None:
        talk.overlay = None

    def turn_chosen() -> None:
        with session.acting():
            session.go_to(st.session_state[_TURN] - 1)

    @st.dialog("On stage", width="medium", on_dismiss=close)
    @faults_shown()
    def choices() -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            dialog_picker(session)
            open_menu(session)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            model_picker(session)
            st.session_state[_TURN] = session.turn + 1
            turns = len(session.dialog.turns)
            st.number_input(f"Turn, of {turns:,}", 1, turns, key=_TURN, on_change=turn_chosen, width=200)
        if session.message:
            st.error(plain(session.message))
        st.caption("The scenes are about this turn. To change its words, close this and press I.")
        write_address(session)
        if st.button("Done", on_click=close):
            st.rerun()

    choices()
