"""A component that shows HTML and SVG made in Python, and sends back what the user does to it.

The page is a few named regions, each patched in place, so that focus, typing, drags and scrolling survive.
An element with `data-do` (`tracker.figures.svg.command`) sends that command, and an input adds its `value`.
An ancestor's `data-with` overrides its fields.
With `data-later` too, it sends the command by itself once the surface has been at rest for a moment.
"""

from collections.abc import Callable, Mapping
from pathlib import Path

import streamlit as st

from demo.host.components import joined
from demo.host.inbox import Inbox
from demo.host.visitor import toolbar_is_stale
from demo.workspace.commands import browser_command
from demo.workspace.session import Session
from tracker.figures.theme import Theme

_SCRIPTS = [f"surface/{name}.js" for name in ("patch", "outbox", "pointer", "keyboard", "view", "mount")]
_COLOURS = ("background", "surface", "highlight", "line", "text", "muted", "faint", "accent")
_SIGNALS = ("positive", "negative", "warning", "reference")


def surface(key: str, session: Session, draw: Callable[[], Mapping[str, str]], *styles: Path) -> None:
    """Handle the waiting commands in order, then show `draw()`: HTML for each region, by class name."""
    inbox = session.state(Inbox)
    client = (st.session_state.get(key, {}).get("commands") or {}).get("client", "")

    def receive() -> None:
        batch = st.session_state.get(key, {}).get("commands")
        if batch and batch["epoch"] == inbox.epoch:
            inbox.receive(session, batch["client"], batch["commands"])

    # As a callback it runs before anything is drawn. Here it catches what a stopped run left undone.
    receive()
    if session.destination or toolbar_is_stale(session):
        st.rerun()
    with session.lock:
        data = {
            "regions": dict(draw()),
            "theme": session.theme.name,
            "scale": session.scale,
            "narrow": session.narrow,
            "colours": _colours(session.theme),
            "receipt": {
                "epoch": inbox.epoch,
                "client": client,
                "done": inbox.done.get(client, 0),
                "refused": inbox.refused.get(client),
            },
        }
    component = st.components.v2.component(f"surface_{key}", css=joined(*styles), js=joined(*_SCRIPTS))
    component(key=key, data=data, on_commands_change=receive)


@browser_command
def window(session: Session, narrow: bool) -> None:
    """Whether it is a phone's width."""
    session.narrow = narrow


def _colours(theme: Theme) -> dict[str, str]:
    return {name: getattr(theme, name) for name in (*_COLOURS, *_SIGNALS)}
