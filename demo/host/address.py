"""Keeps the browser's address in step with the session, and opens the view that it first held."""

import json
from dataclasses import dataclass

import streamlit as st

from demo.host.components import joined, run_once
from demo.host.markdown import plain
from demo.workspace.links import IN_FRAGMENT, LONGEST_IN_QUERY, PARAMETER, LinkWriter, open_token
from demo.workspace.session import Page, Session, View

TOO_LARGE = "This dialog is too large for a link, so a reload would lose it. Save it as a file."

_READ_FRAGMENT = """
export default function ({ setStateValue }) {
  setStateValue("token", location.hash.slice(1));
}
"""


@dataclass
class _Address:
    """`untouched` is the view that the app opens on, which needs no token and keeps the bare address."""

    untouched: View | None = None
    written: View | None = None


def follow_address(session: Session) -> None:
    """Call it on every full run, before the page: Streamlit clears the address when the page changes."""
    settings = json.dumps({"parameter": PARAMETER, "longest": LONGEST_IN_QUERY, "marker": IN_FRAGMENT})
    with st.container(key="address"):
        run_once(f"{joined('history.js', 'drop.js', 'talk_keys.js')}\ntameAddress({settings});")
        if not session.has_state(_Address):
            _open(session)
    session.state(_Address).written = None
    write_address(session)


def write_address(session: Session) -> None:
    """Every run that can change the session ends with this, a fragment's too."""
    address, view = session.state(_Address), session.snapshot()
    if view == address.written:
        return
    token = None if view == address.untouched else token_of(session)
    if token is None:
        st.query_params.pop(PARAMETER, None)
    elif st.query_params.get(PARAMETER) != token:
        st.query_params[PARAMETER] = token
    address.written = view


def token_of(session: Session) -> str | None:
    with session.lock:
        return session.state(LinkWriter).token(session.snapshot())


def address_notes(session: Session) -> list[str]:
    return [] if token_of(session) else [TOO_LARGE]


def _open(session: Session) -> None:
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
    session.state(_Address).untouched = untouched if token is None or message else None
    if session.page is Page.INSPECT:
        session.message = message
    elif message:
        st.toast(plain(message), icon=":material/link_off:", duration="infinite")
