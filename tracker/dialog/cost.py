"""What a dialog costs to track and show, as one number that is known before any of that work is done."""

from tracker import limits
from tracker.dialog import Dialog, Turn
from tracker.dialog.words import JOINT
from tracker.errors import InputError, quoted

# In hypotheses. A step's hypotheses are read side by side, but steps only one after another.
STEP_COST = 10
TURN_COST = 100


def cost(dialog: Dialog) -> int:
    return sum(map(_turn_cost, dialog.turns))


def check_cost(dialog: Dialog) -> None:
    """For a server that visitors share. It stops counting at the limit, so a refusal is quick."""
    total = 0
    for turn in dialog.turns:
        if (total := total + _turn_cost(turn)) > limits.VISITOR_COST.most:
            raise InputError(
                f"the dialog {quoted(dialog.id)} is too large for a shared server: the limit is "
                f"{limits.VISITOR_COST.most:,}, counting 1 for a hypothesis, {STEP_COST} for a step and "
                f"{TURN_COST} for a turn. Shorten it, or run the app on your own computer"
            )


def _turn_cost(turn: Turn) -> int:
    """Each of the system's words is a step, and so is each further part of a hyphenated word."""
    words = [each.word for step in turn.cnet.steps for each in step.hypotheses]
    tokens = sum(1 + sum(1 + len((value or "").split()) for _, value in act.slots) for act in turn.acts)
    certain = max(tokens, len(turn.system_text.split())) + len(JOINT.findall(" ".join(words)))
    return TURN_COST + STEP_COST * (len(turn.cnet.steps) + certain) + len(words) + certain
