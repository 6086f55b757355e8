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


def hypothesis_count(turns: Iterable[CleanTurn]) -> int:
    return sum(len(step.hypotheses) for turn in turns for step in turn.steps)


def clean_turn(
    turn: Turn, goal_slots: Container[str], cleaning: Cleaning, known: Container[str] = ()
) -> CleanTurn:
    said = spoken_words(turn.system_text) if cleaning.system_words else []
    # The two marks tell the state who is speaking.
    tokens = ["system:", *said, "user:"] if said else act_tokens(turn.acts, goal_slots, cleaning)
    return CleanTurn(tuple(map(_certain, tokens)), clean(turn.cnet, cleaning, known))


def is_read(act: Act, goal_slots: Container[str], cleaning: Cleaning) -> bool:
    """Not if it only counts venues, nor if the cleaning lists it and it names a goal slot."""
    slots = [slot for slot, _ in act.slots]
    if slots and all(slot.lower() == "count" for slot in slots):
        return False
    is_listed = act.name.lower() in cleaning.unread_acts
    return not (is_listed and any(_is_goal(slot, goal_slots) for slot in slots))


def act_tokens(acts: Iterable[Act], goal_slots: Container[str], cleaning: Cleaning) -> list[str]:
    """Acts are spelt `request()` and slots `food:`. A user's word loses its punctuation, so none clashes."""
    tokens = []
    for act in sorted(acts, key=lambda act: act.name.lower() in ASKING_ACTS):
        if not is_read(act, goal_slots, cleaning):
            continue
        slots = [(slot, value) for slot, value in act.slots if slot.lower() != "count"]
        tokens.append(f"{act.name.lower()}()")
        for slot, value in slots:
            tokens.append(f"{slot.lower()}:")
            if value is not None and _is_goal(slot, goal_slots):
                tokens.extend(spoken_words(value))
    return tokens


def _is_goal(slot: str, goal_slots: Container[str]) -> bool:
    return slot in goal_slots or slot.lower() in goal_slots


@lru_cache(maxsize=1 << 12)
def _certain(token: str) -> CleanStep:
    return CleanStep((CleanHypothesis(token, 1.0, ()),), None)
