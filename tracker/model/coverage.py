"""What a model has never met in some dialogs: words, and slots of the system's acts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from tracker.dialog import EPSILON, Dialog
from tracker.dialog.words import normalise
from tracker.errors import quoted

if TYPE_CHECKING:
    from tracker.model import Model

# From here on, the beliefs say more about the unknown-word embedding than about what was said.
OUT_OF_DOMAIN = 0.3
_NAMED = 3


def word_masses(dialogs: Iterable[Dialog]) -> dict[str, float]:
    """Each word's total score, so that faint rivals count for little."""
    masses: dict[str, float] = {}
    for step in (step for dialog in dialogs for turn in dialog.turns for step in turn.cnet.steps):
        for each in step.hypotheses:
            if (word := normalise(each.word)) != EPSILON:
                masses[word] = masses.get(word, 0.0) + each.score
    return masses


def unknown_share(masses: Mapping[str, float], model: "Model") -> float:
    unknown = sum(mass for word, mass in masses.items() if not model.knows(word))
    return unknown / sum(masses.values()) if unknown else 0.0


def unknown_sentence(masses: Mapping[str, float], model: "Model", whose: str) -> str:
    if not (share := unknown_share(masses, model)):
        return f"The model knows all of {whose} words."
    amount = f"{share:.0%}" if share >= 0.01 else "under 1%"
    words = sorted((word for word in masses if not model.knows(word)), key=lambda word: -masses[word])
    text = f"The model does not know {amount} of {whose} words, by score: {_listed(words)}."
    return f"{text} Its beliefs may be noise." if share >= OUT_OF_DOMAIN else text


def warnings(dialogs: Sequence[Dialog], model: "Model", whose: str = "these") -> Iterator[str]:
    if unknown_share(masses := word_masses(dialogs), model) >= 0.01:
        yield unknown_sentence(masses, model, whose)
    own = [*model.ontology.goals, *model.ontology.requests]
    known = {"count", *map(str.lower, own)}
    acts = {act for dialog in dialogs for turn in dialog.turns for act in turn.acts}
    named = sorted({slot.lower() for act in acts for slot, _ in act.slots} - known)
    if slots := [slot for slot in named if not model.knows(f"{slot}:")]:
        yield (
            f"The system's acts name slots that the model lacks: {_listed(slots)}. "
            f"It tracks {', '.join(model.ontology.goals)}."
        )


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return ", ".join(map(quoted, names[:_NAMED])) + more
