"""Why a goal is wrong, judged from where the words of its gold value are."""

from collections.abc import Iterable, Sequence
from enum import Enum

from tracker.beliefs import DONTCARE, NONE
from tracker.dialog import Turn
from tracker.dialog.cleaning import Cleaning, clean
from tracker.dialog.words import normalise, spoken_words

# From this length on, a longer word also spells it: "moderately" for moderate, "northern" for north.
_SHORTEST_STEM = 5


class Cause(Enum):
    NEVER_HEARD = ("Never in the cnet", "No path through the turn's cnet spells the gold value.")
    PRUNED = ("Pruned away", "The cnet spelt the gold value, but its words never reached the model.")
    LOST = ("There, but lost", "The model read the gold value's words, and preferred another value.")
    INHERITED = ("Inherited", "The turn before had the same gold value, and was wrong too.")
    DROPPED = ("Held, then dropped", "The model had the gold value a turn earlier, and gave it up.")
    IMPLIED = ("Meant, not named", "The user did not say its name: “any”, a “yes” or a paraphrase.")
    INVENTED = ("Never asked for", "The user has no such goal, and the model believes in one.")
    UNTRACKED = ("Outside the model", "The model has no output for the gold value, or for its slot.")

    def __init__(self, label: str, meaning: str) -> None:
        self.label = label
        self.meaning = meaning


def fresh_cause(turn: Turn, gold: str, cleaning: Cleaning) -> Cause:
    """For a gold value that is new at this turn, and that the model could have given."""
    if gold == NONE:
        return Cause.INVENTED
    name = spoken_words(gold)
    if gold == DONTCARE or not name:
        return Cause.IMPLIED
    if _spells(([each.word for each in step.hypotheses] for step in clean(turn.cnet, cleaning)), name):
        return Cause.LOST
    if turn.transcript is None:
        implied = any(value == gold for act in turn.acts for _, value in act.slots)
    else:
        implied = not _spells(([word] for word in spoken_words(turn.transcript)), name)
    if implied:
        return Cause.IMPLIED
    heard = ([normalise(each.word) for each in step.hypotheses] for step in turn.cnet.steps)
    return Cause.PRUNED if _spells(heard, name) else Cause.NEVER_HEARD


def _spells(steps: Iterable[Sequence[str]], name: Sequence[str]) -> bool:
    """Whether the name's words come in order, each in a step of its own."""
    remaining = iter(steps)
    return all(any(_is_form_of(word, part) for step in remaining for word in step) for part in name)


def _is_form_of(word: str, stem: str) -> bool:
    return word == stem or (len(stem) >= _SHORTEST_STEM and word.startswith(stem))
