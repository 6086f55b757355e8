"""Ties a `Session` to a browser tab."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import streamlit as st

from demo.workspace import calls, resources
from demo.workspace.session import Page, Session
from tracker.figures.theme import LIGHT, THEMES

_KEY = "session"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass
class _Toolbar:
    dialog: tuple[str, bool] | None = None


@dataclass
class Arrival:
    """`is_linked` while the dialog in view is the one that the address asked for, on its own page.

    `is_new` until the page has been drawn once.
    """

    is_linked: bool = False
    is_new: bool = True


@dataclass
class Asked:
    """Long work that a button began. Any click ends a run, so it starts again until done or stopped."""

    work: str | None = None


def current_session() -> Session:
    if _KEY not in st.session_state:
        session = Session(resources.examples()[0], resources.start_model(), is_shared=is_shared_server())
        session.theme = THEMES.get(st.context.theme.type or "", LIGHT)
        st.session_state[_KEY] = session
    kept: Session = st.session_state[_KEY]
    return kept


def forget_session() -> None:
    del st.session_state[_KEY]


def arrive(session: Session, title: str) -> Page | None:
    """Note the page in view, and return the one that a command asked for instead, with its message."""
    elsewhere, session.destination = session.destination, None
    elsewhere = None if elsewhere == title else elsewhere
    if not elsewhere and title != session.page:
        session.message = ""
    if title != session.page == Page.PLAY:
        with session.acting(keep_message=True):
            calls.end(session)
    if title != session.page:
        session.state(Arrival).is_linked, session.state(Arrival).is_new = False, True
    session.page = elsewhere or Page(title)
    session.state(_Toolbar).dialog = session.dialog.id, session.is_edited
    return elsewhere


def stopped_screen(session: Session) -> None:
    """In place of the page, which would start the same work again."""

    def leave() -> None:
        with session.acting():
            session.panel = None
            session.show(resources.examples()[0])

    session.state(Asked).work = None
    st.info("The work was stopped. Your dialogs and edits are still here.")
    with st.container(horizontal=True):
        st.button("Carry on", type="primary")
        st.button("Show the first example", on_click=leave)


def toolbar_is_stale(session: Session) -> bool:
    """Whether a command has changed the dialog's name or mark since the last full run. It says so once."""
    toolbar = session.state(_Toolbar)
    drawn, toolbar.dialog = toolbar.dialog, (session.dialog.id, session.is_edited)
    return drawn not in (None, toolbar.dialog)


def is_shared_server() -> bool:
    """Whether strangers may be visiting: directly, or through a proxy or tunnel in front of loopback."""
    forwarded = any(name in st.context.headers for name in ("X-Forwarded-For", "Forwarded"))
    visited = urlsplit(st.context.headers.get("Origin", "//localhost")).hostname
    return st.get_option("server.address") not in _LOOPBACK or forwarded or visited not in _LOOPBACK
