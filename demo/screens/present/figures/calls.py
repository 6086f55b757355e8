"""Right first offers against turns, as the threshold for confirming moves."""

from collections.abc import Sequence
from dataclasses import replace

from demo.screens.present.figures.parts import WIDTH, scaled
from tracker.experiments.results import Calls
from tracker.figures.plots import Plot, fitted_axis
from tracker.figures.svg import Drawing
from tracker.figures.theme import Theme

_SCALE = 1.75


def calls_drawing(runs: Sequence[Calls], theme: Theme) -> Drawing:
    lines = {
        ("cnet", theme.accent): [(each.own.turns, 100 * each.own.first_offer_right) for each in runs],
        ("1-best", theme.muted): [(each.twin.turns, 100 * each.twin.first_offer_right) for each in runs],
    }
    turns, shares = zip(*(point for points in lines.values() for point in points), strict=True)
    across = replace(fitted_axis(min(turns), max(turns)), title="Turns a call")
    up = replace(fitted_axis(min(shares), max(shares)), title="First offer right, %")
    plot = Plot(0.8 * WIDTH / _SCALE, 440 / _SCALE, across, up, theme, right=60, top=30)
    marks = [plot.line(points, colour) for (_, colour), points in lines.items()]
    marks += [plot.dot(point, colour) for (_, colour), points in lines.items() for point in points]
    marks.append(plot.end_labels((points[-1][1], *line) for line, points in lines.items()))
    return scaled(plot.drawing(marks), _SCALE)
