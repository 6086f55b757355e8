"""Views for the tests of links."""

import json
import random

from msgspec.structs import replace

from demo.workspace.keeping import Keeping
from demo.workspace.view import View
from tracker.dialog import WELCOME, Act, Cnet, Dialog, Hypothesis, Step, Turn
from tracker.dialog.cleaning import Cleaning
from tracker.figures.selection import Belief, Selection
from tracker.model.interventions import Hold, Pool
from tracker.trace import Direction

_FIRST = Turn(Cnet.from_scores([{"cheap": 0.9, "keep": 0.1}], [(0.25, 0.5)]), WELCOME, "Hello.", "cheap")
_ASK = (Act("request", (("food", None),)), Act("impl-conf", (("pricerange", "cheap"),)))
_LABELS = {"goals": (("food", "thai"),), "requests": ("phone",)}
_SECOND = Turn(Cnet.from_scores([{"thai": 0.6, "<eps>": 0.4}, {"café": 1.0}]), _ASK, **_LABELS)
_EDITED = Turn(Cnet((Step((Hypothesis("thai", 0.2, 0), Hypothesis("indian", 0.8, 7))),)), _ASK, **_LABELS)

# What version1.txt holds: a turn kept, one added, one edited and one removed. Never change either.
VERSION_1 = View(
    original=Dialog("lunch", (_FIRST, _SECOND, Turn(Cnet())), "Written for a test."),
    dialog=Dialog("lunch", (_FIRST, Turn(Cnet.from_text("north")), _EDITED), "Written for a test."),
    origins=(0, None, 1),
    model="ensemble",
    cleaning=Cleaning(0.05, remove_interjections=False, fill_missing=False),
    turn=2,
    selection=Selection(0, 7),
    explained=Belief("food", "indian"),
    member=1,
    panel="Pooled states",
)
# What version2.txt holds.
VERSION_2 = replace(
    VERSION_1,
    dialog=replace(VERSION_1.dialog, id="my lunch", source="Renamed."),
    model="cnet-bigru",
    member=0,
    direction=Direction.BACKWARD,
    unit=6,
    all_ghosts=True,
)
# What version3.txt holds.
VERSION_3 = replace(VERSION_2, interventions=(Hold("update", 1.0, units="food", word="indian"), Pool("best")))


def noisy_dialog(turns, steps=20):
    """Its scores do not compress, so each turn adds about 500 characters to a link."""
    draw = random.Random(0).random

    def cnet():
        return Cnet.from_scores({"thai": (score := draw()), "indian": 1 - score} for _ in range(steps))

    return Dialog("noisy", tuple(Turn(cnet(), WELCOME) for _ in range(turns)))


def unedited(dialog):
    return View(dialog, dialog, tuple(range(len(dialog.turns))), "cnet-gru", Cleaning())


def workspace_file(session):
    """What a browser would save, if it held this session's work alone."""
    entries = {key: text() for key, text in Keeping().entries(session).items()}
    return json.dumps({"format": "cnet-workspace", "version": 2, "entries": entries}).encode()
