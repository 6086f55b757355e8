"""Commands arrive numbered, and are sent again until acknowledged, so none is lost or repeated."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
import streamlit as st

from demo.host.menus import a_menu_is_stale
from demo.host.visitor import toolbar_is_stale
from demo.workspace.commands import handle
from demo.workspace.session import Session


@dataclass
class Inbox:
    """`epoch` tells a browser that its server has started afresh. `refused` is the last command that was."""

    epoch: str = field(default_factory=lambda: secrets.token_hex(4))
    done: int = 0
    refused: int = 0

    def receive(self, session: Session, batch: Mapping[str, Any] | None) -> None:
        for number, command in batch["commands"] if batch and batch["epoch"] == self.epoch else ():
            with session.lock:
                if number > self.done:
                    self.done = number
                    handle(session, command)
                    if session.message and not command.get("unasked"):
                        self.refused = number


def show_commanding(
    key: str, session: Session, draw: Callable[[], dict[str, Any]], js: str, css: str
) -> None:
    """A component that has a `Channel` of outbox.mjs. The waiting commands are handled before `draw()`."""
    inbox = session.state(Inbox)

    def receive() -> None:
        inbox.receive(session, st.session_state.get(key, {}).get("commands"))

    # As a callback it runs before anything is drawn. Here it catches what a stopped run left undone.
    receive()
    if session.destination or toolbar_is_stale(session) or a_menu_is_stale():
        st.rerun()
    with session.lock:
        seen = {"theme": session.theme.name, "scale": session.scale, "narrow": session.narrow}
        data = msgspec.json.encode(draw() | {"appearance": seen, "receipt": inbox}).decode()
    component = st.components.v2.component(f"commanding_{key}", css=css, js=js)
    component(key=key, data={"view": key, "json": data}, on_commands_change=receive)
