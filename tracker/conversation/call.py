"""One caller's conversation with a tracker and the policy."""

import warnings

from tracker.beliefs import Beliefs
from tracker.conversation.policy import CONFIRM_BELOW, Policy, Reply
from tracker.conversation.venues import GivenVenues, Venues
from tracker.dialog import Cnet, Dialog, Turn
from tracker.dialog.validity import check_turn
from tracker.formats.core.notation import parse_cnet
from tracker.model import DEFAULT_MODEL
from tracker.rivals import TrackerSpec, load_tracker


class Conversation:
    """`reply` is the system's latest move, and `beliefs` has the tracker's after each turn of `dialog`.

    `venues` is a CSV path, or dicts with "name" and the model's slots. A value is confirmed unless its
    belief is above `confirm_below`. Starting again begins a new `dialog`, and keeps the old one in `earlier`.
    """

    def __init__(
        self,
        model: TrackerSpec = DEFAULT_MODEL,
        venues: GivenVenues | Venues = None,
        confirm_below: float = CONFIRM_BELOW,
    ) -> None:
        self.model = load_tracker(model)
        self.policy = Policy.of(self.model.ontology, venues, confirm_below)
        for note in () if isinstance(venues, Venues) else self.policy.venues.notes:
            warnings.warn(note, stacklevel=2)
        self.reply = self.policy.reply((), ())
        self.earlier: tuple[Dialog, ...] = ()
        self.dialog = self._dialog(())
        self.beliefs: tuple[Beliefs, ...] = ()

    def __repr__(self) -> str:
        return f"<Conversation {self.dialog!r}, then {self.reply.text!r}>"

    def hear(self, said: str | Cnet) -> Reply:
        """The reply to a turn in the text notation, or a cnet. A refused turn leaves the call as it was."""
        turn = Turn(
            parse_cnet(said) if isinstance(said, str) else said, self.reply.dialog_acts, self.reply.text
        )
        check_turn(turn)
        dialog = self._dialog((*self.dialog.turns, turn))
        self.dialog, self.beliefs = dialog, self.model.track(dialog)
        self.reply = self.policy.reply(dialog.turns, self.beliefs)
        if self.reply.does("welcomemsg"):
            self.earlier += (dialog,)
            self.dialog, self.beliefs = self._dialog(()), ()
        return self.reply

    def _dialog(self, turns: tuple[Turn, ...]) -> Dialog:
        source = f"A conversation with {self.model.name}. {self.policy.venues.about}"
        return Dialog(f"call-{len(self.earlier) + 1}", turns, source)
