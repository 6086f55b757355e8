"""The controls for the word in focus, which several slides have."""

import math

from demo.kit.controls import key_button, stepper
from demo.screens.present.focus import Focus, next_word
from demo.screens.present.phrases import quote
from tracker.figures.svg import command

# At 0 the word would be pruned from under the slider, and at 1 all its rivals.
LOWEST_SCORE, HIGHEST_SCORE = 0.01, 0.99


def score_slider(focus: Focus) -> str:
    if (arc := focus.arc) is None:
        return ""
    action = command(do="score", turn=focus.turn, arc=arc.id)
    limits = (max(LOWEST_SCORE, math.ceil(100 * focus.trace.cleaning.threshold) / 100), HIGHEST_SCORE)
    return stepper(f"Score of {quote(arc.word)}", f"{arc.score:.2f}", action, arc.score, limits, 0.01, leap=5)


def word_button(focus: Focus) -> str:
    if next_word(focus) in (None, focus.selection):
        return ""
    return key_button("Next word", "W", command(do="focus_next_word"))


def undo_button(edited: bool) -> str:
    """It keeps its room while there is nothing to undo, so that a slider never moves under the pointer."""
    state = "" if edited else 'aria-disabled="true"'
    return key_button("Undo edits", "U", command(do="undo_stage_edits"), state)
