"""Has the browser keep the workspace in the tab's session storage, and takes it back in a new session."""

import json
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import msgspec
import streamlit as st
from msgspec import Struct

from demo.host.components import joined
from demo.host.inbox import Inbox
from demo.host.markdown import plain
from demo.host.visitor import forget_session
from demo.workspace.commands import handle
from demo.workspace.commands.table import TABLE
from demo.workspace.keeping import ROOM, WorkspaceWriter
from demo.workspace.resuming import resume
from demo.workspace.session import Session

_FORGET = "forget_kept_workspace"
_REVISIONS = count()


class Greeting(Struct):
    """What the tab has. `journal` holds the commands that came after `index`, and `hash` is the address's."""

    index: str | None = None
    parts: dict[str, str] = {}
    journal: list[dict[str, Any]] = []
    returning: bool = False
    hash: str = ""


class _Request(Struct):
    """The parts that never arrived, or the room that this browser turned out to have."""

    missing: list[str] = []
    room: int | None = None


@dataclass
class Keeper:
    writer: WorkspaceWriter = field(default_factory=WorkspaceWriter)
    sent: set[str] = field(default_factory=set)
    left_out: list[str] = field(default_factory=list)


def greet(session: Session, *, met: bool) -> Greeting | None:
    """Call it on every full run. Until the tab has `met` this session, it asks for what the tab has."""
    keeper, forget = session.state(Keeper), st.session_state.get(_FORGET, False)
    component = st.components.v2.component("keeper", js=joined("keeper.mjs"))
    answer = component(
        key="keeper",
        data={"epoch": session.state(Inbox).epoch, "asking": not met, "forget": forget},
        on_greeting_change=lambda: None,
        on_request_change=lambda: None,
    )
    if answer.request:
        request = msgspec.convert(answer.request, _Request)
        keeper.sent -= set(request.missing)
        keeper.writer.room = min(keeper.writer.room, ROOM if request.room is None else request.room)
    # Only a browser reports its time zone, and nothing else would answer.
    if met or not (answer.greeting or st.context.timezone is None):
        return None
    if forget:  # The browser writes its address after a pause, so it may have sent the old link again.
        st.query_params.clear()
    st.session_state[_FORGET] = False
    return msgspec.convert(answer.greeting or {}, Greeting)


def take_back(session: Session, greeting: Greeting) -> str:
    """Returns what the user should be told, if anything."""
    if greeting.index is None:
        return ""
    notice = resume(session, greeting.index, greeting.parts)
    session.state(Keeper).sent = set(greeting.parts)
    for command in greeting.journal:
        if str(command.get("do")) in TABLE:
            handle(session, command)
    return notice


def keep(session: Session) -> None:
    """Each part travels once. What there is no room for is said at once."""
    keeper, inbox = session.state(Keeper), session.state(Inbox)
    with session.lock:
        kept = keeper.writer.write(session)
        data = {"epoch": inbox.epoch, "revision": next(_REVISIONS), "done": dict(inbox.done)}
    new = {name: text for name, text in kept.parts.items() if name not in keeper.sent}
    encoded = json.dumps(data | {"index": kept.index, "names": list(kept.parts), "parts": new}).replace(
        "<", "\\u003c"
    )
    script = f'dispatchEvent(new CustomEvent("workspace", {{ detail: {encoded} }}))'
    st.html(f'<i class="script-only"></i><script>{script}</script>', unsafe_allow_javascript=True)
    is_news = set(kept.left_out) - set(keeper.left_out)
    keeper.sent, keeper.left_out = set(kept.parts), kept.left_out
    if is_news:
        st.toast(plain(not_kept(session)), icon=":material/warning:", duration="long")


def not_kept(session: Session) -> str:
    if not (left_out := session.state(Keeper).left_out):
        return ""
    listed = ", ".join(left_out[:3]) + f" and {len(left_out) - 3} more" * (len(left_out) > 3)
    return f"This tab has no room to keep {listed} through a reload. Save what you need as a file."


def clear_workspace() -> None:
    st.session_state[_FORGET] = True
    forget_session()
