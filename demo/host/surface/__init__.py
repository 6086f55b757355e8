"""A component that shows HTML and SVG made in Python, and sends back what the user does to it.

The page is a few named regions, each patched in place, so that focus, typing, drags and scrolling survive.
An element with `data-do` (`tracker.figures.svg.command`) sends that command, and an input adds its `value`.
An ancestor's `data-with` overrides its fields.
With `data-later` too, it sends the command by itself once the surface has been at rest for a moment.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from demo.host.components import style_of
from demo.host.inbox import show_commanding
from demo.workspace.session import Session
from tracker.figures.theme import Theme
from tracker.live.bundle import script

_SCRIPT = Path(__file__).with_name("mount.mjs")
_COLOURS = ("background", "surface", "highlight", "line", "text", "muted", "faint", "accent")
_SIGNALS = ("positive", "negative", "warning", "reference")


def colours_of(theme: Theme) -> dict[str, str]:
    return {name: getattr(theme, name) for name in (*_COLOURS, *_SIGNALS)}


def surface(key: str, session: Session, draw: Callable[[], Mapping[str, str]], *styles: Path) -> None:
    """Handle the waiting commands in order, then show `draw()`: HTML for each region, by class name."""

    def data() -> dict[str, Any]:
        return {"regions": dict(draw()), "colours": colours_of(session.theme)}

    show_commanding(key, session, data, script(_SCRIPT), style_of(*styles))
