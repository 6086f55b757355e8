"""A component that shows HTML and SVG made in Python, and sends back what the user does to it.

The page is a few named regions, each patched in place, so that focus, typing, drags and scrolling survive.
An element with `data-do` (see `demo.figures.svg.command`) sends that command, and an input adds its `value`.
With `data-later` too, it sends the command by itself once the surface has been at rest for a moment.
Commands are numbered and sent again until acknowledged, so none is lost or repeated, however fast they come.
"""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from demo.workspace.session import Session
from tracker.figures.theme import THEMES, Theme

Command = Mapping[str, Any]

_FOLDER = Path(__file__).parent
_SCRIPTS = ("patch.js", "outbox.js", "pointer.js", "keyboard.js", "view.js", "mount.js")
_COLOURS = ("background", "surface", "highlight", "line", "text", "muted", "faint", "accent")
_SIGNALS = ("positive", "negative", "warning", "reference")


@dataclass
class _Inbox:
    """`epoch` tells a browser that outlived its server not to replay old commands."""

    epoch: str = field(default_factory=lambda: secrets.token_hex(4))
    client: str = ""
    done: int = 0


def surface(
    key: str,
    session: Session,
    draw: Callable[[], Mapping[str, str]],
    handle: Callable[[Command], None],
    style: Path | None = None,
) -> None:
    """Handle the waiting commands in order, then show `draw()`: HTML for each region, by class name.

    Call it inside a fragment. `handle` must not call Streamlit, which may stop a run at any such call.
    """
    inbox: _Inbox = st.session_state.setdefault(f"{key}_inbox", _Inbox())

    def receive() -> None:
        batch = st.session_state.get(key, {}).get("commands")
        if batch and batch["epoch"] == inbox.epoch:
            with session.lock:
                _receive(batch, inbox, session, handle)

    # As a callback it runs before anything is drawn. Here it catches what a stopped run left undone.
    receive()
    with session.lock:
        data = {
            "regions": dict(draw()),
            "theme": session.theme.name,
            "scale": session.scale,
            "colours": _colours(session.theme),
            "receipt": {"epoch": inbox.epoch, "client": inbox.client, "done": inbox.done},
        }
    sheets = (_FOLDER / "surface.css", *([style] if style else []))
    component = st.components.v2.component(
        f"surface_{key}", css=_joined(sheets), js=_joined(tuple(_FOLDER / name for name in _SCRIPTS))
    )
    component(key=key, data=data, on_commands_change=receive)


def show_svg(key: str, session: Session, draw: Callable[[Theme], str]) -> None:
    """A picture that follows the theme. It shrinks to the width that it is given."""
    surface(key, session, lambda: {"picture": draw(session.theme)}, lambda _: None)


def _receive(batch: Command, inbox: _Inbox, session: Session, handle: Callable[[Command], None]) -> None:
    if batch["client"] != inbox.client:
        inbox.client, inbox.done = batch["client"], 0
    for number, command in batch["commands"]:
        if number > inbox.done:
            inbox.done = number
            # Streamlit's own report of the theme can be stale, so the browser sends what it sees.
            if command["do"] == "appearance":
                session.theme, session.scale = THEMES[command["theme"]], float(command["scale"])
            else:
                handle(command)


def _colours(theme: Theme) -> dict[str, str]:
    return {name: getattr(theme, name) for name in (*_COLOURS, *_SIGNALS)}


@cache
def _joined(paths: tuple[Path, ...]) -> str:
    """The component takes one script and one style sheet."""
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
