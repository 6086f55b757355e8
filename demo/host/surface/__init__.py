"""A component that shows HTML and SVG made in Python, and sends back what the user does to it.

The page is a few named regions, each patched in place, so that focus, typing, drags and scrolling survive.
An element with `data-do` (`tracker.figures.svg.command`) sends that command, and an input adds its `value`.
An ancestor's `data-with` overrides its fields.
With `data-later` too, it sends the command by itself once the surface has been at rest for a moment.
Commands are numbered and sent again until acknowledged, so none is lost or repeated, however fast they come.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st

from demo.host.components import joined
from demo.workspace.commands import handle
from demo.workspace.session import Session
from tracker.figures.theme import Theme

_SCRIPTS = [f"surface/{name}.js" for name in ("patch", "outbox", "pointer", "keyboard", "view", "mount")]
_COLOURS = ("background", "surface", "highlight", "line", "text", "muted", "faint", "accent")
_SIGNALS = ("positive", "negative", "warning", "reference")


@dataclass
class _Inbox:
    """`epoch` tells a browser that outlived its server not to replay old commands."""

    epoch: str = field(default_factory=lambda: secrets.token_hex(4))
    client: str = ""
    done: int = 0


def surface(key: str, session: Session, draw: Callable[[], Mapping[str, str]], *styles: Path) -> None:
    """Handle the waiting commands in order, then show `draw()`: HTML for each region, by class name."""
    inbox: _Inbox = st.session_state.setdefault(f"{key}_inbox", _Inbox())

    def receive() -> None:
        batch = st.session_state.get(key, {}).get("commands")
        if batch and batch["epoch"] == inbox.epoch:
            with session.lock:
                if batch["client"] != inbox.client:
                    inbox.client, inbox.done = batch["client"], 0
                for number, command in batch["commands"]:
                    if number > inbox.done:
                        inbox.done = number
                        handle(session, command)

    # As a callback it runs before anything is drawn. Here it catches what a stopped run left undone.
    receive()
    if session.destination:
        st.rerun()
    with session.lock:
        data = {
            "regions": dict(draw()),
            "theme": session.theme.name,
            "scale": session.scale,
            "colours": _colours(session.theme),
            "receipt": {"epoch": inbox.epoch, "client": inbox.client, "done": inbox.done},
        }
    component = st.components.v2.component(f"surface_{key}", css=joined(*styles), js=joined(*_SCRIPTS))
    component(key=key, data=data, on_commands_change=receive)


def _colours(theme: Theme) -> dict[str, str]:
    return {name: getattr(theme, name) for name in (*_COLOURS, *_SIGNALS)}
