"""The few controls that slides share. `data-keys` names the keys that press a button; see keys.js."""

import math

from demo.pages.present.focus import Focus, next_word
from demo.pages.present.phrases import quote
from tracker.figures.svg import command, escape

# At 0 the word would be pruned from under the slider, and at 1 its rivals' proportions would be lost.
LOWEST_SCORE, HIGHEST_SCORE = 0.01, 0.99


def key_button(label: str, key: str, action: str, more: str = "") -> str:
    return (
        f'<button type="button" data-keys="{key.lower()}" aria-keyshortcuts="{key}" {action} {more}>'
        f'<kbd aria-hidden="true">{key}</kbd>{escape(label)}</button>'
    )


def slider(
    label: str, shown: str, action: str, value: float, limits: tuple[float, float], step: float, leap: int = 1
) -> str:
    """The + and − keys move it by `leap` steps."""
    return (
        f'<div class="slider"><span>{escape(label)}</span>{_nudge("−", "Less", "- _", -leap)}'
        f'<input type="range" min="{limits[0]:g}" max="{limits[1]:g}" step="{step:g}" value="{value:g}" '
        f'aria-label="{escape(label)}" aria-valuetext="{escape(shown)}" {action}>'
        f'{_nudge("+", "More", "+ =", leap)}<output aria-live="off">{escape(shown)}</output></div>'
    )


def score_slider(focus: Focus) -> str:
    if (arc := focus.arc) is None:
        return ""
    action = command(do="score", turn=focus.turn, arc=arc.id)
    limits = (max(LOWEST_SCORE, math.ceil(100 * focus.trace.cleaning.threshold) / 100), HIGHEST_SCORE)
    return slider(f"Score of {quote(arc.word)}", f"{arc.score:.2f}", action, arc.score, limits, 0.01, leap=5)


def word_button(focus: Focus) -> str:
    if next_word(focus) in (None, focus.selection):
        return ""
    return key_button("Next word", "W", command(do="next_word"))


def undo_button(edited: bool) -> str:
    """It keeps its room while there is nothing to undo, so that a slider never moves under the pointer."""
    return key_button("Undo edits", "U", command(do="reset"), "" if edited else 'aria-disabled="true"')


def _nudge(sign: str, name: str, keys: str, steps: int) -> str:
    """The slider itself is the tab stop."""
    action = f'data-keys="{keys}" data-nudge="{steps}"'
    return f'<button tabindex="-1" aria-label="{name}" {action}><kbd>{sign}</kbd></button>'
