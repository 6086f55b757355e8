"""Keeps the browser's address in step with the session, and opens the view that it first held."""

import json
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

import streamlit as st

from demo.host.markdown import plain
from demo.sharing.links import IN_FRAGMENT, LONGEST_IN_QUERY, PARAMETER, LinkWriter, open_token
from demo.workspace.session import Session

TOO_LARGE = "This dialog is too large for a link, so a reload would lose it. Save it as a file."

_UNTOUCHED = "address_untouched_view"
_READ_FRAGMENT = """
export default function ({ setStateValue }) {
  setStateValue("token", location.hash.slice(1));
}
"""

_writers: WeakKeyDictionary[Session, LinkWriter] = WeakKeyDictionary()


def follow_address(session: Session, *, shows_messages: bool) -> None:
    """Call it on every full run, before the page: Streamlit clears the address when the page changes."""
    with st.container(key="address"):
        st.html(_history_script(), unsafe_allow_javascript=True)
        if _UNTOUCHED not in st.session_state:
            _open(session, shows_messages)
    write_address(session)


def write_address(session: Session) -> None:
    """The view that the app opens on needs no token, and keeps the bare address."""
    if _UNTOUCHED not in st.session_state:
        return
    token = None if session.snapshot() == st.session_state[_UNTOUCHED] else token_of(session)
    if token is None:
        st.query_params.pop(PARAMETER, None)
    elif st.query_params.get(PARAMETER) != token:
        st.query_params[PARAMETER] = token


def token_of(session: Session) -> str | None:
    with session.lock:
        return _writers.setdefault(session, LinkWriter()).token(session.snapshot())


def address_notes(session: Session) -> list[str]:
    return [] if token_of(session) else [TOO_LARGE]


def _open(session: Session, shows_messages: bool) -> None:
    token = st.query_params.get(PARAMETER)
    if token is not None and token.startswith(IN_FRAGMENT):
        reader = st.components.v2.component("fragment_reader", js=_READ_FRAGMENT)
        token = reader(key="address_fragment", on_token_change=lambda: None).token
        if token is None:
            st.stop()
    untouched = session.snapshot()
    with session.lock:
        message = "" if token is None else open_token(session, token)
    # A link to today's first example must stay a link, as a later release may open on another.
    st.session_state[_UNTOUCHED] = untouched if token is None or message else None
    if shows_messages:
        session.message = message
    elif message:
        st.toast(plain(message), icon=":material/link_off:", duration="infinite")


@cache
def _history_script() -> str:
    script = Path(__file__).with_name("history.js").read_text(encoding="utf-8")
    settings = json.dumps({"parameter": PARAMETER, "longest": LONGEST_IN_QUERY, "marker": IN_FRAGMENT})
    return f"<script>{{\n{script}\nwindow.addressIsTamed ??= tameAddress({settings});\n}}</script>"
