"""The button that saves the dialog as a live page."""

import streamlit as st

from demo.host.markdown import plain
from demo.kit.figures import file_stem
from demo.kit.inspector import is_private
from demo.workspace.calls import policy_of
from demo.workspace.session import Session
from tracker.errors import InputError
from tracker.figures.theme import Theme
from tracker.live.page import check_page, live_page
from tracker.phrasing import sentence

_LABEL, _ICON = "Save player", ":material/slideshow:"


def player_button(session: Session, theme: Theme | None = None) -> None:
    """Without `theme`, the page has the theme of whoever opens it."""
    with session.lock:
        # The model is fixed here, with its privacy. The dialog is whatever it has become by the click.
        model, cleaning, member, private = (
            session.model,
            session.cleaning,
            session.member,
            is_private(session),
        )
        try:
            check_page(session.dialog, model, cleaning)
        except InputError as error:
            st.button(_LABEL, icon=_ICON, disabled=True, help=plain(sentence(error)))
            return

    def page() -> str:
        return live_page(
            [session.dialog],
            model,
            cleaning=cleaning,
            member=member,
            turn=session.turn,
            theme=theme,
            private=private,
            policy=policy_of(session),
        )

    name = f"{file_stem(session.dialog.id)}.html"
    st.download_button(_LABEL, page, name, "application/octet-stream", icon=_ICON, on_click="ignore")
