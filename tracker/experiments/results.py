"""The recorded results that the docs and the app draw from. `cnet-tracker experiments` writes them."""

from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import msgspec
from msgspec import Struct

from tracker.conversation.simulation import Summary
from tracker.corpora.inputs import Input
from tracker.corpora.scoring import Scores
from tracker.training.recipe import Recipe

RESULTS_PATH = Path(__file__).parent.parent / "results.json"


class Figures(NamedTuple):
    joint: float
    l2: float
    requests: float

    @classmethod
    def of(cls, scores: Scores) -> "Figures":
        return cls(scores.joint.accuracy or 0.0, scores.joint.l2 or 0.0, scores.requests.accuracy or 0.0)


class Spread(NamedTuple):
    mean: float
    low: float
    high: float


class GridRun(Struct, frozen=True):
    seed: int
    scores: dict[str, Scores]  # by split


class GridRow(Struct, frozen=True):
    """One configuration of the paper's experiment. `input` is what it was given when scored."""

    name: str
    label: str
    input: Input
    recipe: Recipe
    runs: tuple[GridRun, ...]

    def spread(self, split: str, figure: str) -> Spread:
        """`figure` is one of the fields of `Figures`."""
        values = [getattr(Figures.of(run.scores[split]), figure) for run in self.runs]
        return Spread(fmean(values), min(values), max(values))


class Comparison(Struct, frozen=True):
    """A row's joint accuracy minus the baseline's, with a 95% paired bootstrap interval over dialogs."""

    name: str
    baseline: str
    split: str
    difference: float
    low: float
    high: float


class ShippedScore(Struct, frozen=True):
    input: Input
    split: str
    scores: Scores


class ShippedRow(Struct, frozen=True):
    """A model that has seen dev has no dev scores. `woz` is joint accuracy on WOZ 2.0's validate split."""

    name: str
    file_bytes: int
    parameters: int
    recipes: tuple[Recipe, ...]
    scores: tuple[ShippedScore, ...]
    woz: float | None = None
    woz_test: float | None = None

    def figures(self, split: str, input: Input) -> Figures | None:
        return next((Figures.of(s.scores) for s in self.scores if (s.split, s.input) == (split, input)), None)


class Calls(Struct, frozen=True):
    """The same simulated callers with the default model and its 1-best twin, and the lead in first offers."""

    confirm_below: float
    own: Summary
    twin: Summary
    difference: float
    low: float
    high: float


class Results(Struct, frozen=True):
    version: int = 1
    grid: tuple[GridRow, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    shipped: tuple[ShippedRow, ...] = ()
    calls: tuple[Calls, ...] = ()
    keywords: tuple[ShippedScore, ...] = ()


class Published(NamedTuple):
    name: str
    input: str
    joint: float


# Test joint accuracy. The baseline's is the official scorer's, and the rest are from Table 1 of the LecTrack
# paper (arXiv:1507.03471). An input is named only where the tracker's own description was checked.
PUBLISHED = (
    Published("DSTC2’s focus baseline", "parsed acts", 0.72),
    Published("LecTrack 2015", "recognised words", 0.72),
    Published("Henderson et al. 2014", "recognised words", 0.77),
    Published("Williams 2014", "", 0.78),
)


@cache
def recorded_results() -> Results:
    return msgspec.json.decode(RESULTS_PATH.read_bytes(), type=Results)
