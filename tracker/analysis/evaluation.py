"""Running a tracker over labelled dialogs and scoring it."""

from collections.abc import Callable
from itertools import tee

from msgspec.structs import replace

from tracker.beliefs import Beliefs, spelt_as
from tracker.corpora.datasets import LabelledData, OwnDialogs
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.dstc2.schedule import INFORMABLE
from tracker.corpora.inputs import Input
from tracker.corpora.scoring import Prediction, Scorer, schedule_1
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.rivals import Tracker


def evaluate(
    model: Tracker,
    data: LabelledData,
    split: str,
    input: Input = Input.CNET,
    threshold: float | None = None,
    on_dialog: Callable[[Dialog, tuple[Beliefs, ...]], None] = lambda dialog, beliefs: None,
) -> Scorer:
    """DSTC2 is scored under schedule 2, and other dialogs on every labelled turn."""
    if isinstance(data, OwnDialogs):  # Two trackers may spell one label in different letter cases.
        data = OwnDialogs(data.dialogs, model.ontology.goals)
    gold_slots = INFORMABLE if isinstance(data, Corpus) else tuple(data.ontology.goals)
    if not set(gold_slots) & set(model.ontology.goals):
        tracks, labelled = ", ".join(model.ontology.goals), ", ".join(gold_slots)
        raise InputError(f"{model.name} tracks {tracks}, but the labels are for {labelled}")
    slots = tuple(dict.fromkeys((*gold_slots, *model.ontology.goals)))
    cleaning = model.cleaning_for(threshold)
    if input is Input.ONE_BEST:
        cleaning = replace(cleaning, best_path_only=True)

    schedules = data.schedules(split) if isinstance(data, Corpus) else None
    known = model.ontology.requests
    labelled_requests = () if isinstance(data, Corpus) else data.ontology.requests
    requests = tuple(dict.fromkeys((*known, *(spelt_as(known, slot) for slot in labelled_requests))))
    to_track, to_score = tee(data.stream(split, input))
    scorer = Scorer(slots)
    tracked = zip(to_score, model.track_many(to_track, cleaning=cleaning), strict=True)
    for index, (dialog, beliefs) in enumerate(tracked):
        schedule = schedule_1(dialog.turns, slots, requests) if schedules is None else schedules[index]
        scorer.add(dialog, map(Prediction, beliefs), schedule)
        on_dialog(dialog, beliefs)
    return scorer
