"""The button that saves the player as a file."""

from functools import partial

import streamlit as st

from demo.host.markdown import plain
from demo.kit.figures import file_stem
from demo.player.page import check_length, player_page
from demo.player.reel import Reel
from demo.workspace.session import Session
from tracker.errors import InputError
from tracker.figures.theme import Theme
from tracker.phrasing import sentence


def player_button(session: Session, theme: Theme | None = None) -> None:
    """Without `theme`, the file looks as the app does at the click."""
    try:
        with session.lock:
            check_length(Reel(session.trace, session.theme))
    except InputError as error:
        st.button("Save player", icon=":material/slideshow:", disabled=True, help=plain(sentence(error)))
        return
    st.download_button(
        "Save player",
        partial(_page, session, theme),
        f"{file_stem(session.dialog.id)}.html",
        "application/octet-stream",
        icon=":material/slideshow:",
        on_click="ignore",
    )


def _page(session: Session, theme: Theme | None) -> str:
    with session.lock:
        trace, name = session.trace, session.model_name
    return player_page(trace, name, theme or session.theme)
