"""Cnets, turns and dialogs. All are immutable and hashable; `msgspec.structs.replace` makes variants."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from msgspec import Struct

EPSILON = "<eps>"

Times = tuple[float, float]
ScoredWords = Mapping[str, float] | Iterable[tuple[str, float]]


# gc=False: these cannot form cycles, and a corpus holds millions of them.
class Hypothesis(Struct, frozen=True, array_like=True, gc=False):
    """One arc of a cnet. `id` is unique in its cnet and survives edits."""

    word: str
    score: float
    id: int


class Step(Struct, frozen=True, array_like=True, gc=False):
    """Competing hypotheses, with a start and end in seconds where the source has them."""

    hypotheses: tuple[Hypothesis, ...]
    times: Times | None = None

    @property
    def best(self) -> Hypothesis:
        return max(self.hypotheses, key=lambda hypothesis: hypothesis.score)


class Cnet(Struct, frozen=True, array_like=True, gc=False):
    """A confusion network, with words, case and scores as its source has them."""

    steps: tuple[Step, ...] = ()

    @classmethod
    def from_scores(cls, steps: Iterable[ScoredWords], times: Sequence[Times | None] | None = None) -> Self:
        """Build a cnet from each step's words and probabilities. A repeated word's scores add up."""
        built: list[Step] = []
        next_id = 0
        for index, scored in enumerate(steps):
            totals: dict[str, float] = {}
            for word, score in scored.items() if isinstance(scored, Mapping) else scored:
                totals[word] = totals.get(word, 0.0) + score
            totals = totals or {EPSILON: 1.0}
            hypotheses = (
                Hypothesis(word, score, id) for id, (word, score) in enumerate(totals.items(), next_id)
            )
            built.append(Step(tuple(hypotheses), times[index] if times else None))
            next_id += len(totals)
        return cls(tuple(built))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """A cnet with no doubt in it: one step for each word."""
        return cls.from_scores({word: 1.0} for word in text.split())

    def scores(self) -> list[dict[str, float]]:
        return [{each.word: each.score for each in step.hypotheses} for step in self.steps]

    def best_path(self) -> list[str]:
        """The top word of each step, without the empty ones."""
        return [word for step in self.steps if (word := step.best.word) != EPSILON]

    @property
    def arc_count(self) -> int:
        return sum(len(step.hypotheses) for step in self.steps)


class Act(Struct, frozen=True, array_like=True, gc=False):
    """A system dialog act. In `request(food)` the slot has no value."""

    name: str
    slots: tuple[tuple[str, str | None], ...] = ()


WELCOME = (Act("welcomemsg"),)


class Turn(Struct, frozen=True, array_like=True, gc=False):
    """What the system did, then what the recogniser heard. Labels are None where unknown."""

    cnet: Cnet
    acts: tuple[Act, ...] = ()
    system_text: str = ""
    transcript: str | None = None
    goals: tuple[tuple[str, str], ...] | None = None
    requests: tuple[str, ...] | None = None


class Dialog(Struct, frozen=True, array_like=True, gc=False):
    """`source` says how the dialog was made or where it came from."""

    id: str
    turns: tuple[Turn, ...]
    source: str = ""
