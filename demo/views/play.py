"""The Play page."""

import streamlit as st

from demo.exporting.toolbar import player_button
from demo.pages.inspect.toolbar import dialog_picker, model_picker
from demo.player.embed import show_player
from demo.sharing.menu import share_menu
from demo.state import current_session

session = current_session()
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"):
    dialog_picker(session)
    st.space("stretch")
    model_picker(session)
    player_button(session)
    share_menu(session)
show_player("player", session, height="max(26rem, 100vh - 7rem)")
