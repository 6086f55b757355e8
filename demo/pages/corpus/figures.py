"""Figures about a whole corpus: confused values, calibration, and the pruning threshold's effects."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tracker.analysis import PruningPoint
from tracker.analysis.summaries import Calibration
from tracker.figures.plots import Axis, Plot, fitted_axis
from tracker.figures.svg import Drawing, beside, control, escape, fitted, rect, text
from tracker.figures.theme import Theme
from tracker.phrasing import counted

MOST_CONFUSED_VALUES = 11
_CELL = (40, 28)
_LABELS = (128, 96)
_TOP = 30
_CONFIDENCE_TICKS = [(tenth / 10, f"{tenth / 10:g}".removeprefix("0") or "0") for tenth in range(0, 11, 2)]
_PERCENT_TICKS = [(fifth / 5, f"{20 * fifth}%") for fifth in range(6)]


def percent(fraction: float | None) -> str:
    return "–" if fraction is None else f"{100 * fraction:.1f}%"


def confusion_drawing(counts: Mapping[tuple[str, str, str], int], slot: str, theme: Theme) -> Drawing:
    """A row for each of the gold values most often missed, and a column for what was believed instead."""
    cells = {(gold, value): count for (name, gold, value), count in counts.items() if name == slot}
    missed, believed = Counter[str](), Counter[str]()
    for (gold, value), count in cells.items():
        missed[gold] += count
        believed[value] += count
    golds, values = (
        [name for name, _ in each.most_common(MOST_CONFUSED_VALUES)] for each in (missed, believed)
    )
    (width, height), (left, top) = _CELL, _LABELS
    body = text(0, 13, fitted(slot, left, 14), theme.text, 14, bold=True)
    body += text(left - 8, top - 24, "believed →", theme.muted, 12, anchor="end")
    body += text(left - 8, top - 8, "gold ↓", theme.muted, 12, anchor="end")
    for column, value in enumerate(values):
        turned = f"translate({left + (column + 0.5) * width:.0f} {top - 6}) rotate(-45)"
        body += f'<g transform="{turned}">{text(0, 0, fitted(value, 116), theme.text)}</g>'
    most = max(cells.values(), default=1)
    for row, gold in enumerate(golds):
        y = top + row * height
        body += text(left - 8, y + 18, fitted(gold, left - 10), theme.text, anchor="end")
        for column, value in enumerate(values):
            x, count = left + column * width, cells.get((gold, value), 0)
            body += rect(x + 1, y + 1, width - 2, height - 2, theme.surface, 3)
            if count:
                shade = f'class="frame" fill-opacity="{0.06 + 0.44 * (count / most) ** 0.5:.2f}"'
                name = f"gold {gold}, believed {value}: {counted(count, 'turn')}"
                body += (
                    f"<g {control(name, False, do='only_confusion', confusion=(slot, gold, value))}>"
                    f"<title>{escape(name)}</title>"
                    f"{rect(x + 1, y + 1, width - 2, height - 2, theme.accent, 3, shade)}"
                    f"{text(x + width / 2, y + 18, f'{count:,}', theme.text, anchor='middle')}</g>"
                )
    return Drawing(left + len(values) * width + 66, top + len(golds) * height, body)


def calibration_drawing(
    own: Calibration, other: Calibration | None, names: Sequence[str], theme: Theme
) -> Drawing:
    """Accuracy against confidence where there are labels, beside how many turns have each confidence."""
    across = Axis(0, 1, _CONFIDENCE_TICKS, "confidence")
    # From 3 up, the ticks are whole numbers of turns.
    up = fitted_axis(0, max(3, *(each.turns for each in own.bins)), "Turns by confidence")
    plot = Plot(480, 370, across, up, theme, left=50, top=_TOP)
    bars = []
    for each in own.bins:
        x, y, width = plot.x(each.low) + 2, plot.y(each.turns), plot.x(each.high) - plot.x(each.low) - 4
        name = f"confidence {each.low:g} to {each.high:g}: {counted(each.turns, 'turn')}"
        bars.append(
            f"<g {control(name, False, do='only_confidence', low=each.low, high=each.high)}>"
            f"<title>{name}</title>"
            + rect(x, plot.top, width, plot.bottom - plot.top, "transparent", 3, 'class="frame"')
            + rect(x, y, width, plot.bottom - y, theme.accent, 2)
            + f"{text(x + width / 2, y - 4, f'{each.turns:,}', theme.muted, 11.5, anchor='middle')}</g>"
        )
    histogram = plot.drawing(bars)
    if own.error is None:
        return histogram

    plot = Plot(
        480, 370, across, Axis(0, 1, _PERCENT_TICKS, "How often it is right"), theme, left=50, top=_TOP
    )
    marks = [plot.line(((0, 0), (1, 1)), theme.faint, 1, "2 3")]
    styles = zip((own, other), names, theme.series, (False, True), strict=False)
    for row, (found, name, colour, hollow) in reversed(list(enumerate(styles))):
        if found is None or found.error is None:
            continue
        bins = [
            (each, (each.confidence, each.right.fraction or 0.0)) for each in found.bins if each.confidence
        ]
        marks.append(plot.line((point for _, point in bins), colour, 2.2, "6 3" * hollow))
        for each, point in bins:
            tip = f"{name}: {each.right.part:,} of {each.right.whole:,} right, at confidence {point[0]:.2f}"
            marks.append(plot.dot(point, colour, tip, 4.2, hollow))
        key = (0.04, 0.94 - 0.065 * row)
        label = f"{fitted(name, 170)}: mean gap {percent(found.error)}"
        marks += [
            plot.dot(key, colour, "", 4.2, hollow),
            text(plot.x(key[0]) + 10, plot.y(key[1]) + 4, label, colour),
        ]
    return beside([plot.drawing(marks), histogram], gap=50)


def pruning_series(points: Sequence[PruningPoint], slot: str | None) -> dict[str, list[float]]:
    """Those that the data allow. The last is a count, and the others are shares."""
    shares = {
        "Accuracy": [each.accuracy[slot] for each in points],
        "Word coverage": [each.coverage for each in points],
    }
    if not points[0].accuracy[slot].whole:
        shares = {"Same top value as unpruned": [each.unchanged[slot] for each in points]} | shares
    series = {name: [each.fraction or 0.0 for each in own] for name, own in shares.items() if own[0].whole}
    return series | {"Hypotheses a turn": [each.hypotheses for each in points]}


def pruning_drawing(
    points: Sequence[PruningPoint], slot: str | None, current: float, theme: Theme
) -> Drawing:
    """The thresholds stand evenly spaced. `current` is shaded, if it is one of them."""
    thresholds = [each.threshold for each in points]
    ticks = [(index, f"{each:g}".removeprefix("0") or "0") for index, each in enumerate(thresholds)]
    across = Axis(-0.5, len(points) - 0.5, ticks, "pruning threshold")
    series, drawings = pruning_series(points, slot), []
    for (name, values), is_share in zip(series.items(), [True] * (len(series) - 1) + [False], strict=True):
        up = fitted_axis(min(values) * is_share, max(values), name, percent=is_share)
        plot = Plot(385, 270, across, up, theme, left=46, right=4, top=_TOP)
        marks = [plot.line(enumerate(values), theme.accent)]
        for index, value in enumerate(values):
            tip = f"{thresholds[index]:g}: {percent(value) if is_share else f'{value:.1f}'}"
            marks.append(plot.dot((index, value), theme.accent, tip))
        band = ""
        if current in thresholds:
            x = plot.x(thresholds.index(current) - 0.5)
            band = rect(x, plot.top, plot.x(1) - plot.x(0), plot.bottom - plot.top, theme.highlight)
        drawings.append(plot.drawing(marks, band))
    return beside(drawings, gap=28)
