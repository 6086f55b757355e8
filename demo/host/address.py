"""Keeps the browser's address and storage in step with the session, and opens what they first held."""

import json
from dataclasses import dataclass

import streamlit as st

from demo.host.components import joined, run_once
from demo.host.keeper import Greeting, greet, keep, not_kept, take_back
from demo.host.markdown import plain
from demo.workspace.links import IN_FRAGMENT, LONGEST_IN_QUERY, PARAMETER, LinkWriter, open_token
from demo.workspace.session import Page, Session
from demo.workspace.talk import Talk, talk_of
from demo.workspace.view import View

TOO_LARGE = "This dialog is too large for a link. To share it, save it as a file."


@dataclass
class _Address:
    """`untouched` is the view that the app opens on, which needs no token and keeps the bare address."""

    untouched: View | None = None
    written: View | None = None
    too_large: bool = False


def follow_address(session: Session) -> None:
    """Call it on every full run, before the page: Streamlit clears the address when the page changes."""
    settings = json.dumps({"parameter": PARAMETER, "longest": LONGEST_IN_QUERY, "marker": IN_FRAGMENT})
    with st.container(key="address"):
        run_once(
            f"{joined('history.js', 'drop.js', 'talk_keys.js', 'skip_link.mjs')}\ntameAddress({settings});"
        )
        met = session.has_state(_Address)
        greeting = greet(session, met=met)
    if greeting:
        _open(session, greeting)
    elif not met:
        st.stop()
    session.state(_Address).written = None
    write_address(session)


def write_address(session: Session) -> None:
    """Every run that can change the session ends with this, a fragment's too."""
    address, view = session.state(_Address), session.snapshot()
    keep(session)
    if view == address.written:
        return
    # A talk given a bare address would bring its own dialog.
    is_bare = view == address.untouched and not session.has_state(Talk)
    token = None if is_bare else token_of(session)
    address.too_large = token is None and not is_bare
    if token is None:
        st.query_params.pop(PARAMETER, None)
    elif st.query_params.get(PARAMETER) != token:
        st.query_params[PARAMETER] = token
    address.written = view


def token_of(session: Session) -> str | None:
    with session.lock:
        return session.state(LinkWriter).token(session.snapshot())


def address_notes(session: Session) -> list[str]:
    return list(filter(None, [not_kept(session), TOO_LARGE * session.state(_Address).too_large]))


def _open(session: Session, greeting: Greeting) -> None:
    """After a reload the tab knows better than its address. Any other link opens on top of its work."""
    token, untouched = st.query_params.get(PARAMETER), session.snapshot()
    if token is not None and token.startswith(IN_FRAGMENT):
        token = greeting.hash
    with session.lock:
        if session.has_state(_Address):  # An interrupted run got here first.
            return
        message = take_back(session, greeting)
        is_resumed = greeting.returning and greeting.index is not None and not message
        if session.has_state(Talk):
            talk_of(session).follows_address = not is_resumed
        if token is not None and not is_resumed:
            message = open_token(session, token) or message
        # A link to today's first example must stay a link, as a later release may open on another.
        session.state(_Address).untouched = untouched if token is None or message or is_resumed else None
    if session.page is Page.INSPECT:
        session.message = message
    elif message:
        st.toast(plain(message), icon=":material/link_off:", duration="long")
