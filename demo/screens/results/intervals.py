"""A dot chart: a row for each figure, with its interval and its numbers."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import plotly.graph_objects as go

from demo.kit.charts import chart_layout, chart_text
from tracker.figures.theme import Theme


@dataclass(frozen=True)
class Row:
    """`figure` and `spread` are printed after the chart, and `about` on hovering.

    A `reference` row is hollow, and a `featured` one bold.
    """

    label: str
    value: float
    low: float
    high: float
    figure: str
    spread: str = ""
    about: str = ""
    reference: bool = False
    featured: bool = False


@dataclass(frozen=True)
class Chart:
    """`rule` is a value to draw a line at."""

    axis: str
    rows: Sequence[Row]
    rule: float | None = None

    def plot(self, theme: Theme, narrow: bool = False) -> go.Figure:
        """Where it is `narrow`, each label stands above its row, and the spread is left to hovering."""
        places = list(range(len(self.rows)))
        labels = [_styled(row.label, row) for row in self.rows]
        numbers = [
            _styled(row.figure, row)
            + (f'   <span style="color:{theme.muted}">{row.spread}</span>' * (not narrow))
            for row in self.rows
        ]
        rows = {"range": [len(places) - 0.5, -0.8 if narrow else -0.5], "fixedrange": True, "showgrid": False}
        rows |= {"tickvals": places, "ticklabelstandoff": 8, "zeroline": False}
        title = "<br>".join(textwrap.wrap(self.axis, 44 if narrow else 200))
        layout = chart_layout(
            theme,
            (44 if narrow else 29) * len(places) + 72,
            xaxis={"title_text": title, "nticks": 8},
            yaxis=rows
            | {"ticktext": labels, "showgrid": not narrow, "griddash": "dot", "showticklabels": not narrow},
            yaxis2=rows | {"ticktext": numbers, "overlaying": "y", "side": "right", "automargin": True},
            hovermode="y",
            showlegend=False,
        )
        plot = go.Figure(layout=layout).update_layout(font_size=15, margin_l=4)
        for at, row in enumerate(self.rows):
            plot.add_trace(_mark(row, at, theme))
            if row.featured:
                top = at - (0.72 if narrow else 0.5)
                plot.add_hrect(top, top + 1, fillcolor=theme.highlight, line_width=0, layer="below")
            if narrow:
                place = {"xref": "paper", "x": 0, "xanchor": "left", "y": at - 0.42}
                paper = theme.highlight if row.featured else theme.background
                plot.add_annotation(place, text=labels[at], showarrow=False, bgcolor=paper, borderpad=0)
        # An axis is drawn only if a trace uses it.
        plot.add_trace(go.Scatter(x=[None], y=[0], yaxis="y2", hoverinfo="skip"))
        if self.rule is not None:
            plot.add_vline(
                self.rule, line={"color": theme.muted, "dash": "dash", "width": 1.2}, layer="above"
            )
        return plot


def _styled(words: str, row: Row) -> str:
    return f"<b>{chart_text(words)}</b>" if row.featured else chart_text(words)


def _mark(row: Row, at: int, theme: Theme) -> go.Scatter:
    colour = theme.muted if row.reference else theme.accent
    whiskers = {"array": [row.high - row.value], "arrayminus": [row.value - row.low], "color": colour}
    lines = (row.label, f"{row.figure}  {row.spread}", *textwrap.wrap(row.about, 44))
    return go.Scatter(
        x=[row.value],
        y=[at],
        name=chart_text(row.label),
        mode="markers",
        marker={
            "size": 9,
            "color": theme.background if row.reference else colour,
            "line": {"color": colour, "width": 2},
        },
        error_x=whiskers | {"visible": row.high > row.low},
        hovertext="<br>".join(map(chart_text, lines)),
        hoverinfo="text",
    )
