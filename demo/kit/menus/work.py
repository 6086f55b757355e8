"""The toolbar's New menu: start a dialog, rename the one in view, close files, or forget everything."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from demo.host.keeper import forget_everything
from demo.host.markdown import plain
from demo.host.menus import menu
from demo.workspace.history import History
from demo.workspace.session import Session
from tracker.phrasing import shortened

_MENU, _NAME, _SOURCE, _SURE = "new_menu", "dialog_name", "dialog_description", "clear_is_sure"


def new_menu(session: Session) -> None:
    menu("New", "add", _MENU, 400, partial(_contents, session))


def _contents(session: Session) -> None:
    def closing(action: Callable[[], None]) -> None:
        with session.acting():
            action()
            st.session_state[_MENU] = False

    st.button("New dialog", type="primary", on_click=closing, args=(session.new_dialog,), width="stretch")

    def describe(history: History = session.history) -> None:
        """The text can arrive together with a click that shows another dialog."""
        with session.acting():
            session.describe(history, st.session_state[_NAME], st.session_state[_SOURCE])

    name, source = session.dialog.id, session.dialog.source
    st.session_state[_NAME], st.session_state[_SOURCE] = name, source
    st.text_input("Name of this dialog", key=_NAME, max_chars=max(200, len(name)), on_change=describe)
    label = "What it is, and how it was made"
    st.text_area(label, key=_SOURCE, height=90, max_chars=max(2000, len(source)), on_change=describe)
    closers = [(file.name or file.dialogs[0].id, partial(session.close, file)) for file in session.files]
    closers += [(name, partial(session.remove_model, name)) for name in session.own_models]
    closers += [(each.name, partial(session.extras.remove, each)) for each in session.extras]
    with st.container(horizontal=True, gap="xsmall"):
        for number, (name, close) in enumerate(closers):
            st.button(
                plain(shortened(name, 30)) or "Untitled",
                key=f"close_file_{number}",
                icon=":material/close:",
                icon_position="right",
                help="Close this file. Dialogs that you have edited stay.",
                on_click=close,
            )
    st.caption("Your work stays in this browser, also after you close it. The server stores nothing.")
    if st.session_state.get(_SURE):
        st.button("Yes, erase all my work from this browser", on_click=_clear, icon=":material/delete:")
    else:
        st.button("Forget everything…", key=_SURE, type="tertiary", icon=":material/delete:")


def _clear() -> None:
    st.session_state[_MENU] = False
    forget_everything()
