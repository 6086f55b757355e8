"""The system of a generated call. Unlike a real one it knows the goals, and often asks about other values."""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from tracker.beliefs import DONTCARE
from tracker.dialog import WELCOME, Act

# The acts, and the rule that the caller's reply follows.
Move = tuple[tuple[Act, ...], str]
Goals = dict[str, str]

_OFFER = Act("offer", (("name", None),))
_ASKS_ABOUT_THE_GOAL = 0.45


class System:
    def __init__(self, slots: Sequence[str], any_value: Callable[[str], str], random: Random) -> None:
        self._slots, self._any_value, self._random = slots, any_value, random

    def move(self, goals: Goals) -> Move:
        moves = (self._request, self._confirm, self._select, self._offer, self._fail, self._listen)
        return self._random.choices(moves, (22, 13, 2, 23, 7, 33))[0](goals)

    def drill_move(self, goals: Goals) -> Move:
        if not goals or ("food" not in goals and self._random.random() < 0.5):
            return (), "drill"
        if self._random.random() < 0.62:
            return self._confirm(goals)
        return self._offer(goals)[0] if self._random.random() < 0.2 else (), self._rethink(goals)

    def answer(self, requests: Iterable[str]) -> tuple[Act, ...]:
        told = [
            _act("inform", slot, self._any_value(slot) if slot in self._slots else None)
            for slot in sorted(requests)
        ]
        return (
            (_OFFER, *told)
            if told
            else self._random.choice(((_OFFER,), (Act("reqmore"),), (Act("repeat"),), ()))
        )

    def _request(self, goals: Goals) -> Move:
        missing = [slot for slot in self._slots if slot not in goals] or self._slots
        asked = self._random.sample(missing, 2 if len(missing) > 1 and self._random.random() < 0.12 else 1)
        held = [pair for pair in goals.items() if pair[0] not in asked and self._random.random() < 0.15]
        acts = (*(_act("impl-conf", *pair) for pair in held), *(_act("request", slot) for slot in asked))
        return acts, f"answer_{asked[0] if len(asked) == 1 else 'both'}"

    def _confirm(self, goals: Goals) -> Move:
        slot = self._slot(goals)
        is_goal = slot in goals and self._random.random() < _ASKS_ABOUT_THE_GOAL
        other = DONTCARE if self._random.random() < 0.03 else self._any_value(slot)
        return (_act("expl-conf", slot, goals[slot] if is_goal else other),), f"confirm_{slot}"

    def _select(self, goals: Goals) -> Move:
        slot = self._slot(goals)
        values = [goals.get(slot) or self._any_value(slot), self._any_value(slot)]
        if self._random.random() < 0.3:
            values.reverse()
        return tuple(_act("select", slot, value) for value in values), "choose"

    def _offer(self, goals: Goals) -> Move:
        """It may describe the whole venue, with values that the caller never named."""
        described = self._slots if self._random.random() < 0.5 else list(goals)
        named = {slot: value for slot, value in goals.items() if value != DONTCARE}
        told = (_act("inform", slot, named.get(slot) or self._any_value(slot)) for slot in described)
        return (_OFFER, *told), "after_offer"

    def _fail(self, goals: Goals) -> Move:
        named = tuple(pair for pair in goals.items() if pair[1] != DONTCARE)
        exception = (_act("canthelp.exception", "name"),) if self._random.random() < 0.2 else ()
        return (Act("canthelp", named), *exception) if named else (), "later"

    def _listen(self, goals: Goals) -> Move:
        """A new greeting starts a new search."""
        draw = self._random.random()
        if draw < 0.05:
            return WELCOME, "first"
        acts = (
            self.answer(self._random.sample(("addr", "phone", "postcode"), draw < 0.15))
            if draw < 0.45
            else ()
        )
        return acts, self._rethink(goals) if goals and self._random.random() < 0.2 else "later"

    def _rethink(self, goals: Goals) -> str:
        return f"rethink_{self._slot(goals)}"

    def _slot(self, goals: Goals) -> str:
        """Mostly one that has a goal, and most often the food, which has by far the most values."""
        return self._random.choice(
            [*self._slots, *3 * list(goals), *["food"] * (5 if "food" in goals else 0)]
        )


def _act(name: str, slot: str, value: str | None = None) -> Act:
    return Act(name, ((slot, value),))
