"""Simulated callers talk to a tracker and the policy, all of them in step, so that tracking is batched."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from tracker.conversation.callers import Caller, Goal, Voices
from tracker.conversation.policy import Policy
from tracker.corpora.bootstrap import Lead
from tracker.dialog import Dialog, Turn
from tracker.progress import watched

if TYPE_CHECKING:
    from tracker.rivals import Tracker

MOST_TURNS = 15


class Outcome(NamedTuple):
    """`turns` are the caller's, up to a right offer. A call that fails counts as the longest."""

    success: bool
    first_offer_right: bool
    turns: int


class Summary(Struct, frozen=True):
    calls: int
    success: float
    first_offer_right: float
    turns: float

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "Summary":
        return cls(len(outcomes), *(sum(column) / len(outcomes) for column in zip(*outcomes, strict=True)))


def lead(outcomes: Sequence[Outcome], baseline: Sequence[Outcome]) -> Lead:
    """In right first offers. Each call is a dialog with one turn that counts."""
    return Lead.of(*([(each.first_offer_right, 1) for each in run] for run in (outcomes, baseline)))


def simulate(
    model: "Tracker", policy: Policy, goals: Sequence[Goal], voices: Voices, seed: int
) -> list[Outcome]:
    """A call fails if the system says goodbye, or has made no right offer after `MOST_TURNS`."""
    callers = [Caller(goal, voices, f"{seed} {number}") for number, goal in enumerate(goals)]
    going = {number: (Dialog("", ()), policy.reply((), ())) for number in range(len(goals))}
    first_offers: dict[int, bool] = {}
    served: dict[int, int] = {}
    for count in watched(range(1, MOST_TURNS + 1), f"Calling {model.name}"):
        dialogs = {
            number: Dialog(
                "", (*dialog.turns, Turn(callers[number].answer(reply), reply.dialog_acts, reply.text))
            )
            for number, (dialog, reply) in going.items()
        }
        going = {}
        for (number, dialog), beliefs in zip(
            dialogs.items(), model.track_many(dialogs.values()), strict=True
        ):
            reply = policy.reply(dialog.turns, beliefs)
            is_right = callers[number].is_served_by(reply)
            if reply.venue:
                first_offers.setdefault(number, is_right)
            if is_right:
                served[number] = count
            elif not reply.does("bye"):
                going[number] = (Dialog("", ()) if reply.does("welcomemsg") else dialog), reply
    return [
        Outcome(number in served, first_offers.get(number, False), served.get(number, MOST_TURNS))
        for number in range(len(goals))
    ]
