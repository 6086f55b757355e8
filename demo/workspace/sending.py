"""Keeps words that the visitor has deleted out of what they send on."""

from collections.abc import Sequence

from msgspec import to_builtins
from msgspec.structs import replace

from tracker.dialog import Cnet, Dialog, Turn
from tracker.dialog.words import normalise
from tracker.formats import dialog_file
from tracker.formats.core.contract import Setup
from tracker.model.interventions import from_data
from tracker.model.sendable import sendable


def saved_dialogs(dialogs: Sequence[Dialog], setup: Setup | None, beside: Sequence[Dialog] = ()) -> str:
    """As a dialog file. The dialogs `beside` it are sent too, and use its setup."""
    if setup:
        interventions = sendable(from_data(setup.interventions), [*dialogs, *beside])
        setup = replace(setup, interventions=tuple(to_builtins(interventions)))
    return dialog_file.write(dialogs, setup)


def retold(turn: Turn, cnet: Cnet) -> Turn:
    """An added turn with another cnet. Its transcript follows, as js/dialog/edits.mjs explains."""
    left = {normalise(word, False) for step in cnet.scores() for word in step}
    said, best = (turn.transcript or "").split(), turn.cnet.best_path()
    had = {normalise(word, False) for step in turn.cnet.scores() for word in step}
    if (had - left).isdisjoint(normalise(word, False) for word in (*said, *best)):
        return replace(turn, cnet=cnet)
    transcript = " ".join(word for word in said if normalise(word, False) in left)
    return replace(turn, cnet=cnet, transcript=transcript or None)
