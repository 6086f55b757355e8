"""How figures and their inputs are written, and what they do not show."""

from collections.abc import Sequence

from tracker.experiments.results import Calls, Comparison, GridRow, Results, Spread
from tracker.phrasing import counted

METRICS = {"joint": "Joint accuracy", "l2": "Joint L2", "requests": "Requests accuracy"}
SPLITS = ("dev", "test")
# The paper's own configuration. It is fixed here, so that no headline picks its winner on test.
HEADLINE = "weighted-0.001"

LIMITS = (
    (
        "The test figures are somewhat optimistic",
        "Two rules for the system’s acts were chosen after reading a sample of test errors.",
    ),
    (
        "A closed list of values, and little grammar",
        "A dish it never saw gives nothing, and a value that is only mentioned can still become a goal.",
    ),
    (
        "Pooling forgets the path",
        "Rivals merge after every step, so the cell never reads one whole sentence of the cnet.",
    ),
    (
        "One corpus, with its own recognisers",
        "These runs do not show what a cnet gains with a better recogniser.",
    ),
)


def signed(difference: float) -> str:
    """In points of accuracy."""
    return f"{100 * difference:+z.1f}".replace("-", "−")


def interval(comparison: Comparison | Calls) -> str:
    return f"{signed(comparison.low)} to {signed(comparison.high)}"


def seed_range(spread: Spread, seeds: int) -> str:
    return f"{spread.low:.3f}–{spread.high:.3f}" if seeds > 1 else "one seed"


def seeds(rows: Sequence[GridRow]) -> str:
    fewest, most = min(len(row.runs) for row in rows), max(len(row.runs) for row in rows)
    return counted(most, "seed") if fewest == most else f"{fewest} to {most} seeds"


def comparison_of(results: Results, name: str, split: str) -> Comparison | None:
    return next((each for each in results.comparisons if (each.name, each.split) == (name, split)), None)


def finding(comparison: Comparison) -> str:
    """No more than the interval allows."""
    points = f"{abs(100 * comparison.difference):.1f} points"
    if comparison.low > 0:
        return f"the cnet-GRU beats the 1-best by {points}"
    if comparison.high < 0:
        return f"the cnet-GRU trails the 1-best by {points}"
    return "the cnet-GRU and the 1-best are too close to call"


def calls_finding(calls: Calls) -> str:
    verdict = "a gain" if calls.low > 0 else "a loss" if calls.high < 0 else "too close to call"
    return (
        f"At threshold {calls.confirm_below:g}, {calls.own.first_offer_right:.1%} of first offers are right, "
        f"and {calls.twin.first_offer_right:.1%} from the 1-best: {verdict}."
    )
