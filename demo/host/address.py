"""Keeps the browser's address and storage in step with the session, and opens what they first held."""

import json
from dataclasses import dataclass
from functools import cache

import streamlit as st

from demo.host.components import FOLDER
from demo.host.keeper import Greeting, greet, keep, take_back
from demo.host.markdown import plain
from demo.host.visitor import Arrival
from demo.workspace.links import IN_FRAGMENT, LONGEST_IN_QUERY, PARAMETER, open_token, token_of
from demo.workspace.session import Page, Session
from demo.workspace.talk import Talk, talk_of
from demo.workspace.view import View
from tracker.live.bundle import script

_ONCE_IN_A_TAB = ("history.js", "drop.js", "talk.mjs", "skip_link.mjs", "menu_text.mjs")
TOO_LARGE = "This dialog is too large for a link. To share it, save it as a file."


@dataclass
class _Address:
    """`untouched` is the view that the app opens on, which needs no token and keeps the bare address."""

    untouched: View | None = None
    written: View | None = None
    too_large: bool = False


def follow_address(session: Session) -> None:
    """Call it on every full run, before the page: Streamlit clears the address when the page changes."""
    with st.container(key="address"):
        met = session.has_state(_Address)
        greeting = greet(session, _once_in_a_tab(), met=met)
    if greeting:
        _open(session, greeting)
    elif not met:
        st.stop()
    session.state(_Address).written = None
    write_address(session)


@cache
def _once_in_a_tab() -> str:
    settings = json.dumps({"parameter": PARAMETER, "longest": LONGEST_IN_QUERY, "marker": IN_FRAGMENT})
    scripts = "\n".join(script(FOLDER / name) for name in _ONCE_IN_A_TAB)
    return f"if (!window.scriptsRan) {{\nwindow.scriptsRan = true;\n{scripts}\ntameAddress({settings});}}\n"


def write_address(session: Session) -> None:
    """Every run that can change the session ends with this, a fragment's too."""
    address, view = session.state(_Address), session.snapshot()
    keep(session)
    if view == address.written:
        return
    # A talk given a bare address would bring its own dialog.
    is_bare = view == address.untouched and not session.has_state(Talk)
    token = None if is_bare else token_of(view)
    address.too_large = token is None and not is_bare
    if token is None:
        st.query_params.pop(PARAMETER, None)
    elif st.query_params.get(PARAMETER) != token:
        st.query_params[PARAMETER] = token
    address.written = view


def address_notes(session: Session) -> list[str]:
    return [TOO_LARGE] * session.state(_Address).too_large


def _open(session: Session, greeting: Greeting) -> None:
    """After a reload the tab knows better than its address. Any other link opens on top of its work."""
    token, untouched = st.query_params.get(PARAMETER), session.snapshot()
    if token is not None and token.startswith(IN_FRAGMENT):
        token = greeting.hash
    with session.lock:
        if session.has_state(_Address):  # An interrupted run got here first.
            return
        message, is_in_view = take_back(session, greeting)
        is_resumed = greeting.returning and is_in_view
        if session.has_state(Talk):
            talk_of(session).follows_address = not is_resumed
        if token is not None and not is_resumed:
            message = f"{open_token(session, token)} {message}".strip()
        session.state(Arrival).is_linked = token is not None
        # A link to today's first example must stay a link, as a later release may open on another.
        session.state(_Address).untouched = untouched if token is None or message or is_resumed else None
    if session.page in (Page.INSPECT, Page.PLAY, Page.PRESENT):
        session.message = message
    elif message:
        st.toast(plain(message), icon=":material/link_off:", duration="long")
