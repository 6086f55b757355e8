"""The results as charts. None of them sets the batch cnet beside the fused one."""

from collections.abc import Sequence

import plotly.graph_objects as go

from demo.kit.charts import chart_layout
from demo.kit.wording import HEADLINE, METRICS, interval, seed_range, signed
from demo.screens.results.intervals import Chart, Row
from tracker.corpora.inputs import DSTC2_INPUT_NAMES, Input
from tracker.experiments.results import PUBLISHED, Calls, Figures, GridRow, Results
from tracker.figures.theme import Theme
from tracker.model.catalog import DESCRIPTIONS, EVERYDAY_TWINS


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
    def dot(name: str, figures: Figures, about: str, *, reference: bool = False) -> Row:
        value = getattr(figures, metric)
        return Row(name, value, value, value, f"{value:.3f}", about=about, reference=reference)

    drawn = [
        dot(row.name, figures, DESCRIPTIONS.get(row.name, ""))
        for row in results.shipped
        if (figures := row.figures(split, input))
    ]
    drawn += [
        dot("keywords", Figures.of(each.scores), "Rules over the cnet", reference=True)
        for each in results.keywords
        if (each.split, each.input) == (split, input)
    ]
    axis = f"{_axis(metric, split)}, given the {DSTC2_INPUT_NAMES[input]}"
    return Chart(axis, drawn) if drawn else None


def published_chart() -> Chart:
    drawn = [
        Row(name + (input and f", from {input}"), joint, joint, joint, f"{joint:.2f}", reference=True)
        for name, input, joint in PUBLISHED
    ]
    return Chart("Published joint accuracy on test, from speech", drawn)


def calls_chart(runs: Sequence[Calls], theme: Theme) -> go.Figure:
    axes = {
        "xaxis": {"title_text": "Turns a call"},
        "yaxis": {"title_text": "First offer right", "tickformat": ".0%"},
    }
    plot = go.Figure(layout=chart_layout(theme, 360, "", **axes))
    for name, side, colour in zip(EVERYDAY_TWINS, ("own", "twin"), (theme.accent, theme.muted), strict=True):
        plot.add_scatter(
            x=[getattr(each, side).turns for each in runs],
            y=[getattr(each, side).first_offer_right for each in runs],
            text=[f"{each.confirm_below:g}" for each in runs],
            name=name,
            mode="lines+markers+text",
            textposition="top left" if side == "own" else "bottom right",
            line_color=colour,
        )
    return plot.update_layout(legend={"orientation": "h", "y": 1, "yanchor": "bottom"})


def _axis(metric: str, split: str) -> str:
    return f"{METRICS[metric]} on {split}" + " (lower is better)" * (metric == "l2")
