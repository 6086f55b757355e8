"""What a model tracks, and what it believes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.dialog.words import INVISIBLE
from tracker.display import Drawn, table
from tracker.errors import InputError, quoted
from tracker.phrasing import counted, shortened

if TYPE_CHECKING:
    import pandas as pd

NONE = "none"
DONTCARE = "dontcare"


def spelt_as(names: Collection[str], label: str) -> str:
    """The name that a gold label means, in whatever letter case. A label for none of them stays."""
    if label in names:
        return label
    return next((name for name in names if name.casefold() == INVISIBLE.sub("", label).casefold()), label)


class Ontology(Struct, frozen=True):
    """Each goal slot's values, starting with `none` and `dontcare`, and the slots that can be requested."""

    goals: dict[str, tuple[str, ...]]
    requests: tuple[str, ...]

    @classmethod
    def of(cls, values: Mapping[str, Sequence[str]], requests: Sequence[str]) -> "Ontology":
        goals = {slot: tuple(dict.fromkeys((NONE, DONTCARE, *named))) for slot, named in values.items()}
        return cls(goals, tuple(requests))

    @property
    def spans(self) -> dict[str, slice]:
        """Where each goal slot lies in a model's outputs. The requests follow them."""
        spans, start = {}, 0
        for slot, values in self.goals.items():
            spans[slot] = slice(start, start + len(values))
            start += len(values)
        return spans

    @property
    def value_count(self) -> int:
        return sum(map(len, self.goals.values()))

    def gold(self, labels: Iterable[tuple[str, str]] | None) -> dict[str, str]:
        """Gold goals, spelt as here where only the letter case differs."""
        slots = ((spelt_as(self.goals, slot), value) for slot, value in labels or ())
        return {slot: spelt_as(self.goals.get(slot, ()), value) for slot, value in slots}

    def beliefs(self, outputs: Sequence[float]) -> "Beliefs":
        """Name a model's output probabilities."""
        goals = {
            slot: dict(zip(self.goals[slot], outputs[span], strict=True)) for slot, span in self.spans.items()
        }
        return Beliefs(goals, dict(zip(self.requests, outputs[self.value_count :], strict=True)))


@dataclass(frozen=True, slots=True)
class Beliefs(Drawn):
    """A distribution over each goal slot's values, and the probability of each request."""

    goals: Mapping[str, Mapping[str, float]]
    requests: Mapping[str, float]

    def __repr__(self) -> str:
        leaders = [(f"{slot}={self.top(slot)}", max(values.values())) for slot, values in self.goals.items()]
        leaders += [(f"request({slot})", belief) for slot, belief in self.requests.items() if belief > 0.5]
        return f"<Beliefs {shortened(', '.join(f'{name} {belief:.2f}' for name, belief in leaders), 160)}>"

    def to_dataframe(self) -> "pd.DataFrame":
        """A row for each `slot` and `value`, with its `belief`. Requests are values of the slot `request`."""
        return table(("slot", "value", "belief"), self.rows())

    def top(self, slot: str) -> str:
        values = self._values(slot)
        return max(values, key=values.__getitem__)

    def is_unsure(self, slot: str) -> bool:
        """Whether even the top value is less likely than not. It is then a guess, and not a belief."""
        return max(self._values(slot).values()) < 0.5

    def ranked(self, slot: str) -> list[tuple[str, float]]:
        return sorted(self._values(slot).items(), key=lambda pair: -pair[1])

    def _values(self, slot: str) -> Mapping[str, float]:
        if slot not in self.goals:
            raise _NoSuchSlot(f"there is no goal slot {quoted(slot)}; there are {', '.join(self.goals)}")
        return self.goals[slot]

    def rows(self) -> list[tuple[str, str, float]]:
        slots = (*self.goals.items(), ("request", self.requests))
        return [(slot, value, belief) for slot, values in slots for value, belief in values.items()]


class BeliefsByTurn(tuple[Beliefs, ...], Drawn):
    """The beliefs after each turn of a dialog."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Beliefs after each of {counted(len(self), 'turn')}{f'; last {self[-1]!r}' if self else ''}>"

    def to_dataframe(self) -> "pd.DataFrame":
        """The rows of `Beliefs.to_dataframe`, with their `turn`, from 0."""
        rows = ((turn, *row) for turn, beliefs in enumerate(self) for row in beliefs.rows())
        return table(("turn", "slot", "value", "belief"), rows)


class _NoSuchSlot(InputError, KeyError):
    # KeyError would print its message in quotation marks.
    __str__ = InputError.__str__
