"""A rule tracker over the cnet: the baseline that a network has to beat, and an example of a rival.

A value is heard as strongly as the weakest word of its name. What is heard takes that share of the belief.
"""

from functools import lru_cache

from tracker.beliefs import DONTCARE, Ontology
from tracker.dialog import Dialog, Turn
from tracker.dialog.words import normalise, spoken_words

YES = ("yes", "yeah", "right", "correct")
ANY = ("any", "care", "matter", "anywhere")
# So that "moderately" is heard as moderate, "northern" as north and "address" as addr.
ENDINGS = ("ly", "ern", "ess")


def keywords(dialog: Dialog, ontology: Ontology) -> list[dict[str, dict[str, float]]]:
    beliefs: dict[str, dict[str, float]] = {slot: {} for slot in ontology.goals}
    answers = []
    for turn in dialog.turns:
        words = _words(turn)
        for slot, heard in _values(turn, words, ontology).items():
            total, old = sum(heard.values()), beliefs[slot]
            kept, scale = max(0.0, 1 - total), max(1.0, total)
            beliefs[slot] = {
                value: kept * old.get(value, 0) + heard.get(value, 0) / scale for value in old | heard
            }
        asked = {slot: _heard(slot, words) for slot in ontology.requests if slot not in ontology.goals}
        answers.append({**beliefs, "requests": asked})
    return answers


def _words(turn: Turn) -> dict[str, float]:
    """Each word's scores, added up over the steps."""
    words: dict[str, float] = {}
    for each in (each for step in turn.cnet.steps for each in step.hypotheses):
        word = normalise(each.word)
        for form in {word, *map(word.removesuffix, ENDINGS)}:
            words[form] = min(1.0, words.get(form, 0.0) + each.score)
    return words


def _values(turn: Turn, words: dict[str, float], ontology: Ontology) -> dict[str, dict[str, float]]:
    named = {
        (slot, value): score
        for slot, values in ontology.goals.items()
        for value in values[2:]
        if (score := _heard(value, words))
    }
    heard: dict[str, dict[str, float]] = {slot: {} for slot in ontology.goals}
    for (slot, value), score in named.items():
        # "North american" is not also the north.
        longer = (p for (_, other), p in named.items() if _name(value) < _name(other))
        heard[slot][value] = score - max(longer, default=0.0)
    for act in turn.acts:
        for slot, stated in act.slots:
            if slot in heard and act.name in ("request", "expl-conf", "select"):
                value, cues = (stated, YES) if stated and act.name == "expl-conf" else (DONTCARE, ANY)
                heard[slot][value] = max(heard[slot].get(value, 0.0), *(words.get(cue, 0.0) for cue in cues))
    return heard


def _heard(name: str, words: dict[str, float]) -> float:
    return min((words.get(word, 0.0) for word in _name(name)), default=0.0)


@lru_cache(maxsize=1 << 14)
def _name(value: str) -> frozenset[str]:
    return frozenset(spoken_words(value))
