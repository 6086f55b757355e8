"""The one rule for a dialog that is read, edited or stored. Whatever passes can be saved and opened again.

Every `Cnet` already holds words, probabilities and finite times, since its constructor refuses anything else.
This adds the sizes, which a Python program may exceed in a dialog that it only tracks.
"""

from collections.abc import Iterable

import msgspec

from tracker import limits
from tracker.dialog import Act, Cnet, Dialog, Step, Turn
from tracker.errors import InputError, quoted


def check_dialog(dialog: Dialog) -> None:
    if not dialog.turns:
        raise InputError("it has no turns")
    limits.TURNS.check(len(dialog.turns))
    for number, turn in enumerate(dialog.turns, 1):
        try:
            check_turn(turn)
        except InputError as error:
            raise error.at(f"turn {number}") from None


def check_turn(turn: Turn) -> None:
    limits.ACTS_LENGTH.check(_length(turn.acts))
    _check_cnet(turn.cnet)
    try:
        msgspec.msgpack.encode(turn, enc_hook=str)
    except UnicodeEncodeError:
        raise InputError("its text has half of a character (a lone surrogate)") from None


def _length(acts: Iterable[Act]) -> int:
    """Of their shortest spelling, so that saving them in another one cannot push them past the limit."""
    return sum(
        len(act.name) + 2 + len(",".join(f"{slot}={value}" if value else slot for slot, value in act.slots))
        for act in acts
    )


def _check_cnet(cnet: Cnet) -> None:
    limits.STEPS.check(len(cnet.steps))
    for number, step in enumerate(cnet.steps, 1):
        try:
            _check_step(step)
        except InputError as error:
            raise error.at(f"step {number}") from None
    ids = [each.id for step in cnet.steps for each in step.hypotheses]
    if len(set(ids)) < len(ids):
        raise InputError("two of its arcs have the same id")


def _check_step(step: Step) -> None:
    words = [each.word for each in step.hypotheses]
    limits.HYPOTHESES.check(len(words))
    if len(longest := max(words, key=len)) > limits.WORD_LENGTH.most:
        raise limits.WORD_LENGTH.exceeded().at(quoted(longest))
    if len(set(words)) < len(words):
        raise InputError(f"it has {quoted(max(words, key=words.count))} twice")
