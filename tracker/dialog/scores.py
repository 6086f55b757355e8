"""What a recogniser's scores can be, and how they become probabilities."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import Self

from tracker.errors import InputError, quoted

# Recognisers overshoot: a score by rounding, and in DSTC2 a step's sum by as much as 0.6.
HIGHEST_SCORE = 1.05
HIGHEST_STEP_SUM = 1.75


class ScoreDomain(StrEnum):
    PROBABILITY = "probability"
    PERCENT = "percent"
    LN = "ln"
    LOG10 = "log10"
    COST = "cost"

    @classmethod
    def named(cls, name: str) -> Self:
        if name not in list(cls):
            raise InputError(f"the score domain must be one of {', '.join(cls)}, not {quoted(name)}")
        return cls(name)

    @property
    def phrase(self) -> str:
        return _PHRASES[self]

    @property
    def is_log(self) -> bool:
        return self in _NATS

    def ln(self, score: float) -> float:
        """The natural log of a weight of any size."""
        if self.is_log:
            return score * _NATS[self]
        if score < 0:
            raise InputError(f"{score:g} is negative, so the scores are not {self.phrase}", "score_domain")
        return math.log(score / (100 if self is ScoreDomain.PERCENT else 1)) if score else -math.inf

    def probability(self, score: float) -> float:
        if self.is_log and self.ln(score) > math.log(HIGHEST_SCORE):
            raise InputError(
                f"{score:g} gives a probability above 1 when scores are {self.phrase}", "score_domain"
            )
        if self.is_log:
            return math.exp(self.ln(score))
        return checked_probability(hundredth(score) if self is ScoreDomain.PERCENT else score, "score_domain")

    def weights(self, scores: Sequence[float], scale: float = 1.0) -> list[float]:
        """The shares of rival sentences. A lower scale evens them out."""
        logs = [self.ln(score) for score in scores]
        if any(math.isnan(log) or log == math.inf for log in logs):
            raise InputError("a sentence's score is not a finite number")
        if (top := max(logs, default=0.0)) == -math.inf:
            raise InputError("no sentence has a usable score above 0")
        # Kept finite, so that a scale of 0 makes all sentences equal.
        return softmax([max(log - top, -1e300) for log in logs], scale)


_NATS = {ScoreDomain.LN: 1.0, ScoreDomain.LOG10: math.log(10), ScoreDomain.COST: -1.0}
_PHRASES = {
    ScoreDomain.PROBABILITY: "probabilities",
    ScoreDomain.PERCENT: "percentages",
    ScoreDomain.LN: "natural logs",
    ScoreDomain.LOG10: "logs to base 10",
    ScoreDomain.COST: "costs (negative natural logs)",
}


def softmax(log_scores: Sequence[float], scale: float = 1.0) -> list[float]:
    top = max(log_scores, default=0.0)
    weights = [math.exp(scale * (score - top)) for score in log_scores]
    total = sum(weights)
    return [weight / total for weight in weights]


def checked_probability(score: float, *see: str) -> float:
    if not math.isfinite(score):
        raise InputError(f"the probability {score} is not a finite number")
    if not 0 <= score <= HIGHEST_SCORE:
        raise InputError(f"the probability {score:g} is {'negative' if score < 0 else 'above 1'}", *see)
    return float(score) + 0.0


def hundredth(value: float) -> float:
    """Through decimal digits, so that 5.7% is exactly what 0.057 is."""
    return float(f"{value / 100:.15g}")
