"""Why a model believes what it does, and what would change its mind."""

from tracker.explanation.attribution import Attribution, Explanation, explain, explain_trace
from tracker.explanation.curves import Crossover, ScoreCurve, score_curve
from tracker.explanation.flips import Flip, ScoreChange, find_flip
from tracker.explanation.targets import request_slot
from tracker.explanation.units import (
    UnitMove,
    unit_course,
    unit_moves,
    unit_openers,
    unit_terms,
)

__all__ = [
    "Attribution",
    "Crossover",
    "Explanation",
    "Flip",
    "ScoreChange",
    "ScoreCurve",
    "UnitMove",
    "explain",
    "explain_trace",
    "find_flip",
    "request_slot",
    "score_curve",
    "unit_course",
    "unit_moves",
    "unit_openers",
    "unit_terms",
]
