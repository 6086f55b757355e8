"""A turn as the model reads it: the system's tokens, then the user's cleaned steps."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.dialog import Act, Turn
from tracker.dialog.cleaning import CleanHypothesis, Cleaning, CleanStep, clean
from tracker.dialog.words import spoken_words

# These come last, so that the question is fresh in the state when the answer arrives.
ASKING_ACTS = ("request", "expl-conf", "select")


class CleanTurn(NamedTuple):
    system: tuple[CleanStep, ...]
    user: tuple[CleanStep, ...]

    @property
    def steps(self) -> tuple[CleanStep, ...]:
        return self.system + self.user


def clean_turn(
    turn: Turn, goal_slots: Container[str], cleaning: Cleaning, known: Container[str] = ()
) -> CleanTurn:
    said = spoken_words(turn.system_text) if cleaning.system_words else []
    # The two marks tell the state who is speaking.
    system = map(_certain, ["system:", *said, "user:"] if said else act_tokens(turn.acts, goal_slots))
    return CleanTurn(tuple(system), clean(turn.cnet, cleaning, known))


def act_tokens(acts: Iterable[Act], goal_slots: Container[str]) -> list[str]:
    """Acts are spelt `request()` and slots `food:`. A user's word loses its punctuation, so none clashes."""
    tokens = []
    for act in sorted(acts, key=lambda act: act.name.lower() in ASKING_ACTS):
        slots = [(slot, value) for slot, value in act.slots if slot.lower() != "count"]
        if act.slots and not slots:
            continue
        tokens.append(f"{act.name.lower()}()")
        for slot, value in slots:
            tokens.append(f"{slot.lower()}:")
            if value is not None and (slot in goal_slots or slot.lower() in goal_slots):
                tokens.extend(spoken_words(value))
    return tokens


@lru_cache(maxsize=1 << 12)
def _certain(token: str) -> CleanStep:
    return CleanStep((CleanHypothesis(token, 1.0, ()),), None)
