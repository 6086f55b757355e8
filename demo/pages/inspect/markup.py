"""Small HTML controls. Every label and value is escaped here."""

from collections.abc import Iterable

from tracker.figures.svg import Drawing, escape
from tracker.figures.theme import Theme


def button(label: str, action: str, *, title: str = "", enabled: bool = True, more: str = "") -> str:
    """A disabled button keeps its place in the tab order, so that focus is not lost under the user."""
    named = f' title="{escape(title)}" aria-label="{escape(title)}"' if title else ""
    state = "" if enabled else ' aria-disabled="true"'
    return f'<button type="button"{named}{state} {action} {more}>{escape(label)}</button>'


def toggle(label: str, action: str, pressed: bool, more: str = "") -> str:
    return button(label, action, more=f'aria-pressed="{str(pressed).lower()}" {more}')


def field(label: str, value: str, action: str, *, hint: str = "", more: str = "") -> str:
    return (
        f'<input type="text" dir="auto" spellcheck="false" autocomplete="off" aria-label="{escape(label)}" '
        f'value="{escape(value)}" placeholder="{escape(hint)}" {action} {more}>'
    )


def slider(label: str, value: float, action: str, highest: float, step: float, more: str = "") -> str:
    return (
        f'<input type="range" aria-label="{escape(label)}" min="0" max="{highest:g}" step="{step:g}" '
        f'value="{value:g}" {action} {more}>'
    )


def sign_of(symbol: str, meaning: str, kind: str = "") -> str:
    """A symbol that screen readers and the pointer can have spelt out."""
    return f'<b class="sign {kind}" role="img" title="{meaning}" aria-label="{meaning}">{symbol}</b>'


def legend(keys: Iterable[Drawing], theme: Theme) -> str:
    """Keys that wrap like words."""
    return "".join(key.svg(theme, "legend") for key in keys)
