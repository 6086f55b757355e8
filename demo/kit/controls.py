"""The kit of HTML controls, styled in kit.css. Every label and value is escaped here."""

from collections.abc import Iterable, Mapping

from demo.workspace.session import Session
from tracker.figures.selection import Selection
from tracker.figures.svg import Drawing, command, escape, signed_label, word_label
from tracker.figures.theme import Theme

# Longer turns come a page at a time, so that an edit costs the same however long the turn is.
STEPS_A_PAGE = 40


def button(label: str, action: str, *, title: str = "", enabled: bool = True, more: str = "") -> str:
    """A disabled button keeps its place in the tab order, so that focus is not lost under the user."""
    named = f' title="{escape(title)}" aria-label="{escape(title)}"' if title else ""
    state = "" if enabled else ' aria-disabled="true"'
    return f'<button type="button"{named}{state} {action} {more}>{escape(label)}</button>'


def toggle(label: str, action: str, pressed: bool, more: str = "") -> str:
    return button(label, action, more=f'aria-pressed="{str(pressed).lower()}" {more}')


def switch(label: str, options: Mapping[bool, str], chosen: bool, do: str) -> str:
    """Two toggles, each of which sends its value."""
    both = "".join(
        toggle(text, command(do=do, value=value), value == chosen) for value, text in options.items()
    )
    return f'<span class="switch" role="group" aria-label="{escape(label)}">{both}</span>'


def checkbox(action: str, checked: bool) -> str:
    return f'<input type="checkbox" {action}{" checked" * checked}>'


def history_buttons(session: Session) -> str:
    past, future = bool(session.history.past), bool(session.history.future)
    return (
        button("↶ Undo", command(do="undo"), title="Undo", enabled=past, more='data-shortcut="z"')
        + button("↷ Redo", command(do="redo"), title="Redo", enabled=future, more='data-shortcut="shift+z y"')
        + button("Reset", command(do="reset"), enabled=session.is_edited)
    )


def field(label: str, value: str, action: str, *, hint: str = "", more: str = "") -> str:
    return (
        f'<input type="text" dir="auto" spellcheck="false" autocomplete="off" aria-label="{escape(label)}" '
        f'value="{escape(value)}" placeholder="{escape(hint)}" {action} {more}>'
    )


def slider(
    label: str, value: float, action: str, highest: float, step: float, more: str = "", lowest: float = 0
) -> str:
    return (
        f'<input type="range" aria-label="{escape(label)}" min="{lowest:g}" max="{highest:g}" '
        f'step="{step:g}" value="{value:g}" {action} {more}>'
    )


def sign_of(symbol: str, meaning: str, kind: str = "") -> str:
    """A symbol that screen readers and the pointer can have spelt out."""
    return f'<b class="sign {kind}" role="img" title="{meaning}" aria-label="{meaning}">{symbol}</b>'


def legend(keys: Iterable[Drawing], theme: Theme) -> str:
    """Keys that wrap like words."""
    return "".join(key.svg(theme, "legend") for key in keys)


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


def meter(fraction: float) -> str:
    return f'<span class="meter"><i style="width:{100 * fraction:.1f}%"></i></span>'


def word(spelling: str, *, system: bool) -> str:
    return f'<span class="{"token" if system else "word"}" dir="auto">{escape(word_label(spelling))}</span>'


def jump(turn: int, selection: Selection | None) -> str:
    """The command that shows a turn, with a step or arc of it selected."""
    if selection is None:
        return command(do="show_turn", turn=turn)
    return command(
        do="select", turn=turn, index=selection.index, arc=selection.arc, part=selection.part.value
    )


def list_row(cells: str, action: str, here: bool = False, *, more: str = "", after: str = "") -> str:
    """A row that is one button, for a list marked `data-rove`. `more` has the item's own attributes."""
    state = f'tabindex="-1" aria-current="{str(here).lower()}"'
    control = f'<button type="button" class="cells" {state} {action}>{cells}</button>'
    return f"<li {more}{' data-here' * here}>{control}{after}</li>"


def heads(*titles: str, after: str = "") -> str:
    return f'<div class="heads">{"".join(f"<span>{escape(title)}</span>" for title in titles)}{after}</div>'


def key_button(label: str, key: str, action: str, more: str = "") -> str:
    """In the talk, that key presses it; see host/talk_keys.js."""
    return (
        f'<button type="button" data-keys="{key.lower()}" aria-keyshortcuts="{key}" {action} {more}>'
        f'<kbd aria-hidden="true">{key}</kbd>{escape(label)}</button>'
    )


def stepper(
    label: str, shown: str, action: str, value: float, limits: tuple[float, float], step: float, leap: int = 1
) -> str:
    """A slider with its label and value, which the + and − keys move by `leap` steps."""
    control = slider(label, value, action, limits[1], step, f'aria-valuetext="{escape(shown)}"', limits[0])
    return (
        f'<div class="slider"><span>{escape(label)}</span>{_nudge("−", "Less", "- _", -leap)}{control}'
        f'{_nudge("+", "More", "+ =", leap)}<output aria-live="off">{escape(shown)}</output></div>'
    )


def _nudge(sign: str, name: str, keys: str, steps: int) -> str:
    """The slider itself is the tab stop."""
    action = f'data-keys="{keys}" data-nudge="{steps}"'
    return f'<button tabindex="-1" aria-label="{name}" {action}><kbd>{sign}</kbd></button>'
