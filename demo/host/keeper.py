"""Has the browser keep the workspace, and takes it back in a new session. keeper.mjs is the other end."""

import json
from dataclasses import dataclass, field

import msgspec
import streamlit as st
from msgspec import Struct

from demo.host.components import FOLDER
from demo.host.inbox import Inbox
from demo.host.visitor import forget_session
from demo.workspace.keeping import VIEW, Keeping
from demo.workspace.resuming import resume
from demo.workspace.session import Session
from tracker.live.bundle import script
from tracker.phrasing import counted

# Characters. They travel in one message, which .streamlit/config.toml has room for.
ROOM, ROOM_IF_SHARED = 350_000_000, 60_000_000
PASTED, _FORGET = "pasted_text", "forget_kept_workspace"


class Greeting(Struct):
    """`left` counts the entries that there was no room to send, and `hash` is the address's."""

    entries: dict[str, str] = {}
    left: int = 0
    returning: bool = False
    hash: str = ""
    pasted: str = ""


@dataclass
class _Browser:
    """`log` has the key of each entry that came or went. After the `told` first, the browser has `held`."""

    held: set[str] = field(default_factory=set)
    log: list[str] = field(default_factory=list)
    told: int = 0


def greet(session: Session, first: str, *, met: bool) -> Greeting | None:
    """Call it on every full run. Until the tab has `met` this session, it asks for what the browser has.

    The script `first` runs before that.
    """
    forget, room = st.session_state.get(_FORGET, False), ROOM_IF_SHARED if session.is_shared else ROOM
    answer = st.components.v2.component("keeper", js=first + script(FOLDER / "keeper.mjs"))(
        key="keeper",
        data={"epoch": session.state(Inbox).epoch, "asking": not met, "forget": forget, "room": room},
        on_greeting_change=lambda: None,
        on_behind_change=lambda: None,
    )
    if isinstance(answer.behind, int):
        session.state(_Browser).told = min(session.state(_Browser).told, answer.behind)
    # Only a browser reports its time zone, and nothing else would answer.
    if met or forget or not (answer.greeting or st.context.timezone is None):
        return None
    greeting = msgspec.convert(answer.greeting or {}, Greeting)
    return greeting if sum(map(len, greeting.entries.values())) <= 2 * room else Greeting()


def take_back(session: Session, greeting: Greeting) -> tuple[str, bool]:
    """What the user should be told, and whether the view was found."""
    notice, is_in_view = resume(session, greeting.entries)
    session.state(_Browser).held = greeting.entries.keys() - session.state(Keeping).unread.keys() - {VIEW}
    st.session_state[PASTED] = greeting.pasted
    too_much = f"This server has no room for {counted(greeting.left, 'piece')} of the work in this browser."
    return notice or too_much * bool(greeting.left), is_in_view


def keep(session: Session) -> None:
    """Each entry travels once. A browser that has missed a change says how far it got."""
    browser, inbox = session.state(_Browser), session.state(Inbox)
    with session.lock:
        entries = session.state(Keeping).entries(session)
        view = entries.pop(VIEW)()
        browser.log += browser.held ^ entries.keys()
        changes = {key: entries[key]() if key in entries else None for key in browser.log[browser.told :]}
        data = {"epoch": inbox.epoch, "done": inbox.done, "after": browser.told, "serial": len(browser.log)}
        browser.held, browser.told = set(entries), len(browser.log)
    detail = json.dumps(data | {"view": view, "changes": changes}).replace("<", "\\u003c")
    event = f'dispatchEvent(new CustomEvent("workspace", {{ detail: {detail} }}))'
    st.html(f'<i class="script-only"></i><script>{event}</script>', unsafe_allow_javascript=True)


def forget_everything() -> None:
    """The browser erases its storage, and loads the page again."""
    st.session_state[_FORGET] = True
    forget_session()
