"""The dialog, played step by step and edited in the browser."""

import streamlit as st

from demo.kit.menus.live_page import player_button
from demo.kit.menus.sharing import share_menu
from demo.kit.pickers import dialog_picker, model_picker, toolbar_row
from demo.kit.player import show_player
from demo.workspace.session import Session


def show(session: Session) -> None:
    with toolbar_row():
        dialog_picker(session)
        st.space("stretch")
        model_picker(session)
        player_button(session)
        share_menu(session)
    show_player("player", session, session.model, "calc(100vh - 7rem)")
