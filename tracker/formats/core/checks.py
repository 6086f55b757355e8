"""What must hold of a dialog, whichever format it came from."""

import math

from tracker import limits
from tracker.dialog import Act, Dialog, Step
from tracker.dialog.acts import parse_acts
from tracker.dialog.scores import checked_probability
from tracker.errors import InputError, quoted


def read_acts(text: str) -> tuple[Act, ...]:
    limits.ACTS_LENGTH.check(len(text))
    return parse_acts(text)


def check_dialog(dialog: Dialog) -> None:
    if not dialog.turns:
        raise InputError("it has no turns")
    limits.TURNS.check(len(dialog.turns))
    for turn_number, turn in enumerate(dialog.turns, 1):
        if len(turn.cnet.steps) > limits.STEPS.most:
            raise limits.STEPS.exceeded().at(f"turn {turn_number}")
        for step_number, step in enumerate(turn.cnet.steps, 1):
            try:
                _check_step(step)
            except InputError as error:
                raise error.at(f"turn {turn_number}, step {step_number}") from None


def _check_step(step: Step) -> None:
    limits.HYPOTHESES.check(len(step.hypotheses))
    if step.times and not all(map(math.isfinite, step.times)):
        raise InputError("its times are not finite numbers")
    for hypothesis in step.hypotheses:
        if not 0 <= hypothesis.score <= 1 or len(hypothesis.word) > limits.WORD_LENGTH.most:
            try:
                limits.WORD_LENGTH.check(len(hypothesis.word))
                checked_probability(hypothesis.score)
            except InputError as error:
                raise error.at(quoted(hypothesis.word)) from None
