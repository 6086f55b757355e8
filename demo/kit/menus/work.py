"""The toolbar's New menu: start a dialog, rename the one in view, close files, or forget everything."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from msgspec.structs import replace

from demo.host.keeper import forget_everything
from demo.host.markdown import plain
from demo.host.menus import menu
from demo.workspace.session import Session
from tracker.phrasing import shortened

_MENU, _SURE = "new_menu", "clear_is_sure"


def new_menu(session: Session) -> None:
    menu("New", "add", _MENU, 400, partial(_contents, session))


def _contents(session: Session) -> None:
    def closing(action: Callable[[], None]) -> None:
        with session.acting():
            action()
            st.session_state[_MENU] = False

    st.button("New dialog", type="primary", on_click=closing, args=(session.new_dialog,), width="stretch")

    name, source = session.dialog.id, session.dialog.source
    st.text_input("Name of this dialog", max_chars=max(200, len(name)), **_describing(session, "id"))
    label, most = "What it is, and how it was made", max(2000, len(source))
    st.text_area(label, height=90, max_chars=most, **_describing(session, "source"))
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
        st.caption("Then clear the browser’s history too: this app’s addresses hold the dialog in view.")
        st.button("Yes, erase all my work from this browser", on_click=_clear, icon=":material/delete:")
    else:
        st.button("Forget everything…", key=_SURE, type="tertiary", icon=":material/delete:")


def _describing(session: Session, part: str) -> dict[str, Any]:
    """A field for this dialog and text alone. The browser can send an old field's value at any later time."""
    history, value = session.history, getattr(session.dialog, part)
    key = f"{part}_{history.name}_{hash(value)}_{st.session_state.setdefault(f'{part}_round', 0)}"

    def changed() -> None:
        st.session_state[f"{part}_round"] += 1
        dialog = replace(history.current.dialog, **{part: st.session_state[key]})
        with session.acting():
            session.describe(history, dialog.id, dialog.source)

    return {"value": value, "key": key, "on_change": changed}


def _clear() -> None:
    st.session_state[_MENU] = False
    forget_everything()
