"""A dialog to open on, made up from the slots, values and words of a user's own model."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import islice

from tracker.beliefs import DONTCARE, NONE, Beliefs
from tracker.dialog import WELCOME, Act, Cnet, Dialog, Turn
from tracker.dialog.alignment import align
from tracker.dialog.words import spoken_words
from tracker.model import Model

_TURNS, _VALUES_TRIED, _MOST_WORDS = 3, 6, 4
_SCORES = (0.7, 0.3)
_FRAMES = ("{} please", "i want {}", "how about {}", "i would like {}")
_SOURCE = "Made up from this model's values, with invented scores. Picked as a wording that it tracks best."


def suits(dialog: Dialog, model: Model) -> bool:
    """Whether the model can output all the dialog's gold goals."""
    gold = (goal for turn in dialog.turns for goal in turn.goals or ())
    return all(value in model.ontology.goals.get(slot, ()) for slot, value in gold)


def sample_dialog(model: Model) -> Dialog:
    """A turn for each of the largest slots, with a value and a rival that is spelt like it."""
    named = {
        slot: [value for value in values if value not in (NONE, DONTCARE) and spoken_words(value)]
        for slot, values in model.ontology.goals.items()
    }
    turns: tuple[Turn, ...] = ()
    for slot in sorted(filter(named.get, named), key=lambda slot: -len(named[slot]))[:_TURNS]:
        tried = [Dialog("", (*turns, turn)) for turn in _candidates(model, slot, named[slot], turns)]
        sureness = [_sureness(*pair) for pair in zip(tried, model.track_many(tried), strict=True)]
        turns = tried[sureness.index(max(sureness))].turns
    return Dialog(f"For {model.name}", turns or (Turn(Cnet(), WELCOME),), _SOURCE)


def _sureness(dialog: Dialog, beliefs: Sequence[Beliefs]) -> float:
    """The least belief in a right value. It is rounded, so that a shorter wording wins a near tie."""
    gold = dict(dialog.turns[-1].goals or ())
    return round(min(values[gold.get(slot, NONE)] for slot, values in beliefs[-1].goals.items()), 1)


def _candidates(model: Model, slot: str, values: list[str], before: tuple[Turn, ...]) -> Iterator[Turn]:
    frames = [frame for frame in _FRAMES if all(map(model.knows, frame.format("").split()))] or ["{}"]
    acts = WELCOME if not before else (Act("request", ((slot, None),)),) * model.knows("request()")
    question = f"Which {slot.replace('_', ' ')}?" if before and model.cleaning.system_words else ""
    goals = (before[-1].goals or ()) if before else ()
    short = [value for value in values if len(value.split()) <= _MOST_WORDS] or values
    for value in islice(short, 0, None, max(len(short) // _VALUES_TRIED, 1)):
        others = [other for other in short if spoken_words(other) != spoken_words(value)]
        rivals = get_close_matches(value, others, 1, 0)
        for frame in frames:
            sentences = [frame.format(each).lower().split() for each in (value, *rivals)]
            cnet = Cnet.from_scores(*align(list(zip(sentences, _SCORES, strict=False))))
            yield Turn(cnet, acts, question, goals=(*goals, (slot, value)))
