"""Keeps the browser's address and storage in step with the session, and opens what they first held.

keeper.mjs is the other end.
"""

import json
from dataclasses import dataclass, field
from functools import cache

import msgspec
import streamlit as st

from demo.host.components import FOLDER
from demo.host.inbox import Inbox
from demo.host.markdown import plain
from demo.host.visitor import Arrival, forget_session
from demo.workspace.keeping import VIEW, Keeping, resume
from demo.workspace.links import IN_FRAGMENT, PARAMETER, address_of, open_token, token_of
from demo.workspace.session import Page, Session
from demo.workspace.talk import Talk, talk_of
from demo.workspace.view import View
from tracker.live.bundle import script
from tracker.phrasing import counted

# Characters. They travel in one message, which .streamlit/config.toml has room for.
ROOM, ROOM_IF_SHARED = 350_000_000, 60_000_000
PASTED, SAVE, _FORGET = "pasted_text", "save_workspace", "forget_kept_workspace"
TOO_LARGE = "This dialog is too large for a link. To share it, save it as a file."


class _Greeting(msgspec.Struct):
    """`left` counts the entries that there was no room to send."""

    address: tuple[str | None, str]
    entries: dict[str, str] = {}
    left: int = 0
    returning: bool = False
    pasted: str = ""


@dataclass
class _Browser:
    """`log` has the key of each entry that came or went. After the `told` first, the browser has `held`.

    `untouched` is the view that the app opens on, which needs no token and keeps the bare address.
    """

    held: set[str]
    untouched: View | None
    log: list[str] = field(default_factory=list)
    told: int = 0
    too_large: bool = False


def follow_address(session: Session) -> None:
    """Call it on every full run, before the page. A new session asks for what the browser has."""
    is_met, forget = session.has_state(_Browser), st.session_state.get(_FORGET, False)
    room = ROOM_IF_SHARED if session.is_shared else ROOM
    with st.container(key="address"):
        answer = st.components.v2.component("keeper", js=_script())(
            key="keeper",
            data={"epoch": session.state(Inbox).epoch, "asking": not is_met, "forget": forget, "room": room},
            on_greeting_change=lambda: None,
            on_behind_change=lambda: None,
        )
    if is_met and isinstance(answer.behind, int):
        session.state(_Browser).told = min(session.state(_Browser).told, answer.behind)
    elif not is_met:
        # Only a browser reports its time zone, and nothing else would answer.
        if forget or not (answer.greeting or st.context.timezone is None):
            st.stop()
        sent = answer.greeting or {"address": (st.query_params.get(PARAMETER), "")}
        greeting = msgspec.convert(sent, _Greeting)
        is_too_much = sum(map(len, greeting.entries.values())) > 2 * room
        _open(session, _Greeting(greeting.address) if is_too_much else greeting)
    write_address(session)


@cache
def _script() -> str:
    once = "\n".join(
        script(FOLDER / name) for name in ("drop.js", "talk.mjs", "skip_link.mjs", "menu_text.mjs")
    )
    return f"if (!globalThis.keeper) {{\n{once}}}\n{script(FOLDER / 'keeper.mjs')}"


def _open(session: Session, greeting: _Greeting) -> None:
    """After a reload the tab knows better than its address. Any other link opens on top of its work."""
    (query, fragment), untouched, keeping = greeting.address, session.snapshot(), session.state(Keeping)
    token = fragment if query and query.startswith(IN_FRAGMENT) else query
    too_much = f"This server has no room for {counted(greeting.left, 'piece')} of the work in this browser."
    st.session_state[PASTED] = greeting.pasted
    with session.lock:
        if session.has_state(_Browser):  # An interrupted run got here first.
            return
        message, is_in_view = resume(session, greeting.entries, keeping)
        message, is_resumed = message or too_much * bool(greeting.left), greeting.returning and is_in_view
        if session.has_state(Talk):
            talk_of(session).follows_address = not is_resumed
        if token is not None and not is_resumed:
            message = f"{open_token(session, token)} {message}".strip()
        session.state(Arrival).is_linked = token is not None
        held = greeting.entries.keys() - keeping.unread - {VIEW}
        # A link to today's first example must stay a link, as a later release may open on another.
        session.state(_Browser, held, untouched if token is None or message or is_resumed else None)
    if session.page in (Page.INSPECT, Page.PLAY, Page.PRESENT):
        session.message = message
    elif message:
        st.toast(plain(message), icon=":material/link_off:", duration="long")


def write_address(session: Session) -> None:
    """Every run that can change the session ends with this, a fragment's too.

    Each entry travels once, unless the browser says that it missed some.
    """
    browser, inbox = session.state(_Browser), session.state(Inbox)
    with session.lock:
        view, entries = session.snapshot(), session.state(Keeping).entries(session)
        data = {"epoch": inbox.epoch, "done": inbox.done, "after": browser.told, "view": entries.pop(VIEW)()}
        browser.log += browser.held ^ entries.keys()
        changes = {key: entries[key]() if key in entries else None for key in browser.log[browser.told :]}
        browser.held, browser.told = set(entries), len(browser.log)
        data |= {"changes": changes, "serial": browser.told}
    # A talk given a bare address would bring its own dialog.
    is_bare = view == browser.untouched and not session.has_state(Talk)
    token = None if is_bare else token_of(view)
    browser.too_large = token is None and not is_bare
    detail = json.dumps(data | {"address": address_of(token)}).replace("<", "\\u003c")
    event = f'dispatchEvent(new CustomEvent("workspace", {{ detail: {detail} }}))'
    st.html(f'<i class="script-only"></i><script>{event}</script>', unsafe_allow_javascript=True)


def address_notes(session: Session) -> list[str]:
    return [TOO_LARGE] * session.state(_Browser).too_large


def forget_everything() -> None:
    """The browser erases its storage, and loads the page again."""
    st.session_state[_FORGET] = True
    forget_session()
