"""Charts about a whole corpus: confused values, calibration, and the pruning threshold's effects."""

from collections import Counter
from collections.abc import Mapping, Sequence

import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from demo.kit.charts import chart_layout, chart_text, on_click
from tracker.analysis import PruningPoint
from tracker.analysis.summaries import Calibration
from tracker.figures.theme import Theme
from tracker.phrasing import counted, shortened

MOST_CONFUSED_VALUES = 11
SIZE = "Hypotheses a turn"
_CONFIDENCE = {"title_text": "confidence", "range": [-0.02, 1.02], "dtick": 0.2, "showgrid": False}


def percent(fraction: float | None) -> str:
    return "–" if fraction is None else f"{100 * fraction:.1f}%"


def confusion_chart(counts: Mapping[tuple[str, str, str], int], slot: str, theme: Theme) -> go.Figure:
    """A row for each of the gold values most often missed, and a column for what was believed instead."""
    cells = {(gold, value): count for (name, gold, value), count in counts.items() if name == slot}
    missed, believed = Counter[str](), Counter[str]()
    for (gold, value), count in cells.items():
        missed[gold] += count
        believed[value] += count
    golds, values = (
        [name for name, _ in each.most_common(MOST_CONFUSED_VALUES)] for each in (missed, believed)
    )
    shown = {
        (gold, value): count for (gold, value), count in cells.items() if gold in golds and value in values
    }
    shades = [0.1 + 0.45 * (count / max(shown.values())) ** 0.5 for count in shown.values()]
    # Bars stand in for a heat map's cells, which cannot be selected.
    matrix = go.Bar(
        x=[values.index(value) for _, value in shown],
        base=[golds.index(gold) - 0.46 for gold, _ in shown],
        y=[0.92] * len(shown),
        width=0.94,
        marker={"color": sample_colorscale([[0, theme.background], [1, theme.accent]], shades)},
        text=[f"{count:,}" for count in shown.values()],
        textposition="inside",
        insidetextanchor="middle",
        textangle=0,
        textfont={"color": theme.text},
        hovertext=[
            chart_text(f"gold {gold}, believed {value}: {counted(count, 'turn')}")
            for (gold, value), count in shown.items()
        ],
        hoverinfo="text",
        customdata=[on_click(do="only_confusion", confusion=(slot, *cell)) for cell in shown],
    )

    def axis(title: str, names: Sequence[str]) -> dict[str, object]:
        labels = [chart_text(shortened(name, 18)) for name in names]
        return {
            "title_text": title,
            "tickvals": list(range(len(names))),
            "ticktext": labels,
            "showgrid": False,
        }

    layout = chart_layout(
        theme,
        min(170 + 40 * len(golds), 460),
        barmode="overlay",
        plot_bgcolor=theme.surface,
        xaxis=axis("believed", values) | {"range": [-0.5, len(values) - 0.5]},
        yaxis=axis("gold", golds) | {"range": [len(golds) - 0.5, -0.5]},
        title=f"Confused values of {shortened(slot, 30)}",
    )
    return go.Figure(matrix, layout)


def reliability_chart(calibrations: Mapping[str, Calibration], theme: Theme) -> go.Figure:
    """Accuracy against confidence, for each named model."""
    curves = []
    for (name, found), colour, dash, symbol in zip(
        calibrations.items(), theme.series, ("solid", "dash"), ("circle", "diamond-open"), strict=False
    ):
        bins = [each for each in found.bins if each.confidence]
        curves.append(
            go.Scatter(
                x=[each.confidence for each in bins],
                y=[each.right.fraction for each in bins],
                name=chart_text(f"{shortened(name, 36)}: mean gap {percent(found.error)}"),
                mode="lines+markers",
                line={"color": colour, "dash": dash},
                marker={"symbol": symbol, "size": 9},
                text=[f"{each.right.part:,} of {each.right.whole:,}" for each in bins],
                hovertemplate="%{text} right (%{y:.1%}), at confidence %{x:.2f}<extra></extra>",
            )
        )
    diagonal = {"type": "line", "x0": 0, "y0": 0, "x1": 1, "y1": 1, "layer": "below"}
    layout = chart_layout(
        theme,
        450,
        title="How often it is right",
        xaxis=_CONFIDENCE,
        yaxis={"range": [-0.03, 1.03], "tickformat": ".0%"},
        shapes=[diagonal | {"line": {"color": theme.muted, "dash": "dot", "width": 1.5}}],
        showlegend=True,
        legend={"x": 0.01, "y": 0.96, "yanchor": "top", "bgcolor": "rgba(0,0,0,0)"},
    )
    return go.Figure(curves, layout)


def confidence_chart(found: Calibration, theme: Theme) -> go.Figure:
    bars = go.Bar(
        x=[(each.low + each.high) / 2 for each in found.bins],
        y=[each.turns for each in found.bins],
        texttemplate="%{y:,}",
        textposition="outside",
        cliponaxis=False,
        hovertext=[
            f"confidence {each.low:g} to {each.high:g}: {counted(each.turns, 'turn')}" for each in found.bins
        ],
        hoverinfo="text",
        customdata=[on_click(do="only_confidence", low=each.low, high=each.high) for each in found.bins],
    )
    # From 5 up, the ticks are whole numbers of turns.
    turns = {"range": [0, 1.08 * max(5, *bars.y)], "nticks": 6, "tickformat": ","}
    layout = chart_layout(theme, 450, title="Turns by confidence", xaxis=_CONFIDENCE, yaxis=turns, bargap=0.1)
    return go.Figure(bars, layout)


def pruning_series(points: Sequence[PruningPoint], slot: str | None) -> dict[str, list[float]]:
    """Those that the data allow. The last is a count, and the others are shares."""
    shares = {
        "Accuracy": [each.accuracy[slot] for each in points],
        "Word coverage": [each.coverage for each in points],
    }
    if not points[0].accuracy[slot].whole:
        shares = {"Same top value as unpruned": [each.unchanged[slot] for each in points]} | shares
    series = {name: [each.fraction or 0.0 for each in own] for name, own in shares.items() if own[0].whole}
    return series | {SIZE: [each.hypotheses for each in points]}


def pruning_chart(
    name: str, thresholds: Sequence[float], values: Sequence[float], current: float, theme: Theme
) -> go.Figure:
    """The thresholds stand evenly spaced. `current` is shaded, if it is one of them."""
    shown = ".1f" if name == SIZE else ".1%"
    curve = go.Scatter(
        x=[f"{each:g}".removeprefix("0") or "0" for each in thresholds],
        y=values,
        mode="lines+markers",
        marker={"size": 8},
        hovertemplate=f"%{{y:{shown}}} at %{{x}}<extra></extra>",
    )
    up = {"rangemode": "tozero"} if name == SIZE else {"tickformat": ".1~%", "maxallowed": 1.005}
    across = {"title_text": "pruning threshold", "type": "category", "showgrid": False}
    figure = go.Figure(curve, chart_layout(theme, 320, title=name, xaxis=across, yaxis=up, hovermode="x"))
    if current in thresholds:
        at = thresholds.index(current)
        figure.add_vrect(at - 0.5, at + 0.5, fillcolor=theme.highlight, line_width=0, layer="below")
    return figure
