"""The interventions that may leave with some dialogs, in a link, a page or a file."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from tracker.dialog import EPSILON, Dialog, Turn
from tracker.dialog.words import normalise, parts, spoken_words
from tracker.model.interventions import Hold, Intervention


def sendable(interventions: Sequence[Intervention], dialogs: Iterable[Dialog]) -> tuple[Intervention, ...]:
    """A hold names no word that the dialogs lack. It changes none of their beliefs, and may be private."""
    if not any(isinstance(each, Hold) and each.word for each in interventions):
        return tuple(interventions)
    tokens = {token for dialog in dialogs for turn in dialog.turns for token in _tokens(turn)}
    kept: list[Intervention] = []
    for each in interventions:
        if not (isinstance(each, Hold) and each.word):
            kept.append(each)
        elif words := tuple(word for word in each.word if word in tokens):
            kept.append(replace(each, word=words))
    return tuple(kept)


def _tokens(turn: Turn) -> Iterator[str]:
    """All that tokens.py can make of it, for any model and cleaning."""
    yield from (EPSILON, "system:", "user:", *spoken_words(turn.system_text))
    for act in turn.acts:
        yield f"{act.name.lower()}()"
        for slot, value in act.slots:
            yield from (f"{slot.lower()}:", *spoken_words(value or ""))
    for word in {each.word for step in turn.cnet.steps for each in step.hypotheses}:
        yield from (normalise(word, False), *parts(word, False), *parts(word, True))
