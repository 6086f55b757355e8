"""The recogniser outputs that a model can be trained on or given."""

from enum import StrEnum

from msgspec.structs import replace

from tracker.dialog import Cnet, Dialog
from tracker.errors import InputError, quoted


class Input(StrEnum):
    CNET = "cnet"
    NBEST = "nbest"
    FUSED = "fused"
    ONE_BEST = "1best"
    TRANSCRIPT = "transcript"


DSTC2_INPUT_NAMES = {
    Input.CNET: "batch cnet",
    Input.NBEST: "live n-best list",
    Input.FUSED: "fused cnet",
    Input.ONE_BEST: "batch cnet's best path",
    Input.TRANSCRIPT: "transcript",
}


def from_transcripts(dialog: Dialog) -> Dialog:
    """The dialog as a perfect recogniser would have heard it."""
    turns = []
    for number, turn in enumerate(dialog.turns, 1):
        if turn.transcript is None:
            raise InputError(f"dialog {quoted(dialog.id)}, turn {number}: there is no transcript")
        turns.append(replace(turn, cnet=Cnet.from_text(turn.transcript)))
    return replace(dialog, turns=tuple(turns))
