"""The results as charts. None of them sets the batch cnet beside the fused one."""

from collections.abc import Sequence

from demo.kit.wording import HEADLINE, METRICS, interval, seed_range, signed
from demo.pages.results.intervals import Chart, Row
from tracker.corpora.inputs import DSTC2_INPUT_NAMES, Input
from tracker.experiments.results import PUBLISHED, GridRow, Results
from tracker.model.catalog import DESCRIPTIONS


def grid_chart(rows: Sequence[GridRow], split: str, metric: str) -> Chart | None:
    drawn = []
    for row in rows:
        spread = row.spread(split, metric)
        cells = (
            f"{spread.mean:.3f}",
            seed_range(spread, len(row.runs)),
            f"Given the {DSTC2_INPUT_NAMES[row.input]}",
        )
        drawn.append(Row(row.label, *spread, *cells, row.input is not Input.CNET, row.name == HEADLINE))
    baseline = next((row.spread(split, metric).mean for row in rows if row.input is Input.ONE_BEST), None)
    return Chart(_axis(metric, split), drawn, baseline) if drawn else None


def gain_chart(results: Results, split: str) -> Chart | None:
    labels = {row.name: row.label for row in results.grid}
    drawn = [
        Row(
            labels.get(each.name, each.name),
            100 * each.difference,
            100 * each.low,
            100 * each.high,
            signed(each.difference),
            interval(each),
            featured=each.name == HEADLINE,
        )
        for each in results.comparisons
        if each.split == split
    ]
    axis = f"Points of joint accuracy on {split}: the batch cnet minus its best path"
    return Chart(axis, drawn, 0) if drawn else None


def shipped_chart(results: Results, input: Input, split: str, metric: str) -> Chart | None:
    drawn = []
    for row in results.shipped:
        if figures := row.figures(split, input):
            value = getattr(figures, metric)
            drawn.append(
                Row(row.name, value, value, value, f"{value:.3f}", about=DESCRIPTIONS.get(row.name, ""))
            )
    axis = f"{_axis(metric, split)}, given the {DSTC2_INPUT_NAMES[input]}"
    return Chart(axis, drawn) if drawn else None


def published_chart() -> Chart:
    drawn = [Row(name, joint, joint, joint, f"{joint:.2f}", reference=True) for name, joint in PUBLISHED]
    return Chart("Published joint accuracy on test, from speech", drawn)


def _axis(metric: str, split: str) -> str:
    return f"{METRICS[metric]} on {split}" + " (lower is better)" * (metric == "l2")
