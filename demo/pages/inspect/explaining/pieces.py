"""Bits of HTML that the panels and the two pages share. Every label and value is escaped here."""

from collections.abc import Mapping

from tracker.figures.selection import Selection
from tracker.figures.svg import command, escape, signed_label, word_label


def select(label: str, options: Mapping[str, str], chosen: str | None, action: str) -> str:
    """`options` has a text for each value."""
    listed = "".join(
        f'<option value="{escape(value)}"{" selected" * (value == chosen)}>{escape(text)}</option>'
        for value, text in options.items()
    )
    return f'<select aria-label="{escape(label)}" {action}>{listed}</select>'


def signed_bar(value: float, largest: float, kind: str = "") -> str:
    """A bar from the middle, then the number. Without a `kind`, its colour goes by its sign."""
    length = 50 * min(abs(value) / largest, 1)
    kind = kind or ("for" if value >= 0 else "against")
    number = signed_label(value, 1 if abs(value) >= 9.995 else 2)
    return (
        f'<span class="signed {kind}" data-amount="{value:.6f}"><span><i style="'
        f'left:{50 - length * (value < 0):.1f}%;width:{length:.1f}%"></i></span><b>{number}</b></span>'
    )


def meter(fraction: float, kind: str = "") -> str:
    return f'<span class="meter {kind}"><i style="width:{100 * fraction:.1f}%"></i></span>'


def word(spelling: str, *, system: bool) -> str:
    return f'<span class="{"token" if system else "word"}" dir="auto">{escape(word_label(spelling))}</span>'


def jump(turn: int, selection: Selection | None) -> str:
    """The command that shows a turn, with a step or arc of it selected."""
    if selection is None:
        return command(do="turn", turn=turn)
    arc = -1 if selection.arc is None else selection.arc
    return command(do="jump", turn=turn, index=selection.index, arc=arc, part=selection.part.value)


def list_row(cells: str, action: str, here: bool = False, *, more: str = "", after: str = "") -> str:
    """A row that is one button, for a list marked `data-rove`. `more` has the item's own attributes."""
    state = f'tabindex="-1" aria-current="{str(here).lower()}"'
    control = f'<button type="button" {state} {action}>{cells}</button>'
    return f"<li {more}{' data-here' * here}>{control}{after}</li>"


def heads(*titles: str, after: str = "") -> str:
    return f'<div class="heads">{"".join(f"<span>{escape(title)}</span>" for title in titles)}{after}</div>'
