"""Two plots about one decision: beliefs against a score, and a unit's course through the dialog."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from tracker.beliefs import NONE
from tracker.figures.plots import PROBABILITY_TICKS, Axis, Plot
from tracker.figures.svg import Drawing, escape, rect, score_label, text
from tracker.figures.theme import Theme

if TYPE_CHECKING:
    from tracker.explanation import ScoreCurve

CURVE_SIZE = (280, 138)
# The room on both sides of the score axis, which a slider under the plot has to match.
CURVE_MARGINS = (22, 70)
COURSE_SIZE = (330, 200)

_MOST_CURVES = 3
_NOTABLE_BELIEF = 0.1
_MOST_TURN_LABELS = 12
_DASHES = ("", "7 3", "9 3 2 3")


def curve_drawing(
    curve: "ScoreCurve", value: str, score: float, now: Mapping[str, float], theme: Theme, title: str = ""
) -> Drawing:
    """`value` and its strongest rivals. Dots mark the beliefs `now`, at the present `score`."""
    peaks = {name: max(beliefs) for name, beliefs in curve.beliefs.items()}
    rivals = [name for name in sorted(peaks, key=lambda name: -peaks[name]) if name != value]
    shown = [value, *(name for name in rivals if name == rivals[0] or peaks[name] >= _NOTABLE_BELIEF)]
    width, height = CURVE_SIZE
    across, up = Axis(0, 1, PROBABILITY_TICKS, title), Axis(0, 1, PROBABILITY_TICKS)
    plot = Plot(width, height + 20 * bool(title), across, up, theme, *CURVE_MARGINS, top=17)
    lines, dots, labels = [], [], []
    for name, colour, dashes in zip(shown[:_MOST_CURVES], theme.series, _DASHES, strict=False):
        if name == NONE != value:
            colour, dashes = theme.muted, "2 3"
        lines.append(plot.line(zip(curve.scores, curve.beliefs[name], strict=True), colour, 2.2, dashes))
        dots.append(plot.dot((score, now[name]), colour, f"{name}: {now[name]:.3f}"))
        labels.append((curve.beliefs[name][-1], name, colour))
    crossings, labelled = [], -1.0
    for each in curve.crossovers:
        mark = plot.upright(each.score, theme.text, "3 2")
        if each.score - labelled > 0.15:
            labelled = each.score
            label = score_label(round(each.score, 2))
            mark += text(plot.x(each.score), 12, label, theme.text, 12.5, anchor="middle", bold=True)
        tip = escape(f"{each.after} overtakes {each.before} at about {each.score:.2f}")
        crossings.append(f'<g class="crossover" data-at="{each.score:.4f}"><title>{tip}</title>{mark}</g>')
    return plot.drawing([*crossings, *reversed(lines), *reversed(dots), plot.end_labels(labels)])


def course_drawing(
    course: Sequence[Sequence[float]],
    turn: int,
    named: Mapping[tuple[int, int], str],
    theme: Theme,
    first: int = 0,
) -> Drawing:
    """A value for each step of each turn, with `turn` shaded. `named` labels some steps, the chief first.

    `first` is how many of the dialog's turns come before these.
    """
    starts = [0, *accumulate(map(len, course))]
    values = [value for steps in course for value in steps]
    stride = -(-len(course) // _MOST_TURN_LABELS)
    ticks = [
        ((starts[index] + starts[index + 1]) / 2, f"{'turn ' * (len(course) <= 5)}{first + index + 1}")
        for index in range(0, len(course), stride)
    ]
    up = Axis(-1.08, 1.08, ((-1, "−1"), (0, "0"), (1, "+1")))
    plot = Plot(*COURSE_SIZE, Axis(0, len(values), ticks), up, theme, left=24, right=6, top=4)
    left, right = plot.x(starts[turn]), plot.x(starts[turn + 1])
    behind = rect(left, plot.top, right - left, plot.bottom - plot.top, theme.highlight, 3)
    if stride == 1:
        behind += "".join(plot.upright(start, theme.line) for start in starts[1:-1])
    marks = [plot.line(((index + 0.5, value) for index, value in enumerate(values)), theme.accent, 2)]
    taken: list[tuple[float, float]] = []
    for (number, position), word in named.items():
        point = (starts[number] + position + 0.5, course[number][position])
        x = min(max(plot.x(point[0]), plot.left + 30), plot.width - 30)
        y = plot.y(point[1]) + (17 if point[1] > 0.75 or -0.75 < point[1] < 0 else -9)
        marks.append(plot.dot(point, theme.accent, f"{word}: {point[1]:+.3f}"))
        if all(abs(x - other_x) > 60 or abs(y - other_y) > 13 for other_x, other_y in taken):
            taken.append((x, y))
            halo = f'stroke="{theme.background}" stroke-width="3" paint-order="stroke"'
            marks.append(f"<g {halo}>{text(x, y, word, theme.text, 12.5, anchor='middle')}</g>")
    return plot.drawing(marks, behind)
