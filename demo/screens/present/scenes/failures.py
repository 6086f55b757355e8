"""Sentences that a tracker may still get wrong. Each is run, and only those that fail are shown."""

from functools import lru_cache

from demo.screens.present.figures.errors import Failure
from tracker.beliefs import NONE
from tracker.dialog import WELCOME, Cnet, Dialog, Turn
from tracker.figures.story import leading
from tracker.model import Model

MOST_SHOWN = 3
# Model-written, with the slot and the value that a listener would take from each.
HARD_SENTENCES = (
    ("the chinese place was awful", "food", NONE),
    ("the thai meal gave me hiccups", "food", NONE),
    ("chineeze food", "food", "chinese"),
    ("i don’t dislike thai", "food", "thai"),
    ("under ten pounds", "pricerange", "cheap"),
    ("not far from the centre", "area", "centre"),
    ("we want thai, my friend is french", "food", "thai"),
    ("anything but indian", "food", NONE),
)


@lru_cache(maxsize=8)
def failures(model: Model) -> tuple[Failure, ...]:
    known = [each for each in HARD_SENTENCES if each[2] in model.ontology.goals.get(each[1], ())]
    dialogs = (Dialog("", (Turn(Cnet.from_text(sentence), WELCOME),)) for sentence, _, _ in known)
    found = (
        Failure(sentence, slot, leading(beliefs, slot), right)
        for (sentence, slot, right), (beliefs,) in zip(known, model.track_many(dialogs), strict=True)
        if beliefs.top(slot) != right
    )
    return tuple(found)[:MOST_SHOWN]
