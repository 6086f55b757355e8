"""Calls the extensions that follow a session's life."""

import streamlit as st

from demo import extensions
from demo.workspace.session import Session

_STARTED = "session_started"
_ANNOUNCED = "announced_view"


def start(session: Session) -> None:
    if _STARTED not in st.session_state:
        for hook in extensions.ON_START:
            hook(session)
        st.session_state[_STARTED] = True


def announce_changes(session: Session) -> None:
    """Every full run ends with this. A fragment that changes the session should too."""
    view = session.snapshot()
    if view != st.session_state.get(_ANNOUNCED):
        for hook in extensions.ON_CHANGE:
            hook(session)
        st.session_state[_ANNOUNCED] = view
