"""Keys to the marks in the graph and on the belief bars. Each lists only what is in the picture."""

from collections.abc import Iterable, Sequence

from tracker.dialog import EPSILON
from tracker.figures.graph import NO_MARKS, Marks, unknown_sign
from tracker.figures.layout import Column
from tracker.figures.svg import Drawing, beside, path, rect, text, text_width
from tracker.figures.theme import Theme
from tracker.figures.writes import Bar, meters

_SIZE = 12


def graph_keys(columns: Sequence[Column], theme: Theme, marks: Marks = NO_MARKS) -> list[Drawing]:
    arcs = [arc for column in columns for arc in column.arcs]
    if marks.colouring:
        keys = [
            (path("M0 8h18", theme.positive, 3.5), 18, "+ for"),
            (path("M0 8h18", theme.negative, 3.5), 18, "− against"),
        ]
    else:
        keys = [(path("M0 8h18", theme.text, 3.5), 18, "best path")]
    if any(arc.word == EPSILON and not arc.dropped for arc in arcs):
        keys.append((path("M0 8h18", theme.faint, 2, 'stroke-dasharray="6 4"'), 18, "ε, no word"))
    if any(arc.dropped for arc in arcs):
        dotted = 'stroke-dasharray="0.1 4" stroke-linecap="round"'
        keys.append((path("M1 8h18", theme.faint, 1.6, dotted), 18, "dropped"))
    if not all(arc.known for arc in arcs):
        keys.append((unknown_sign(6, 8, theme), 12, "unknown word"))
    if marks.reference:
        keys.append((_check(theme), 11, "in the transcript"))
    return _drawn(keys, theme)


def write_key(theme: Theme) -> Drawing:
    sign = meters([Bar(0, 8, 0.7, True)], 20, theme)
    return _drawn([(sign, 20, "share written → what the slot then reads")], theme)[0]


def belief_keys(theme: Theme, *, ticks: bool, spread: bool, gold: bool) -> list[Drawing]:
    keys = [(rect(0, 3.5, 18, 9, theme.accent, 2), 18, "belief of .5 or more")]
    if ticks:
        keys.append((rect(1, 1, 2, 14, theme.text), 4, "before your edits"))
    if spread:
        keys.append((path("M1 5v6m0 -3h16m0 -3v6", theme.text), 18, "members' range"))
    if gold:
        keys.append((_check(theme), 11, "gold label"))
    return _drawn(keys, theme)


def legend(keys: Iterable[Drawing]) -> Drawing:
    return beside(keys, gap=12)


def caption(sentence: str, theme: Theme, width: float) -> Drawing:
    """A sentence under a saved figure, wrapped to its width."""
    lines = [""]
    for word in sentence.split():
        if lines[-1] and text_width(f"{lines[-1]} {word}", _SIZE) > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    body = "".join(text(0, 12 + 16 * row, line, theme.muted, _SIZE) for row, line in enumerate(lines))
    return Drawing(max(text_width(line, _SIZE) for line in lines), 16 * len(lines), body)


def _check(theme: Theme) -> str:
    return path("M1 8l3 3.5l6 -8", theme.reference, 2)


def _drawn(keys: Iterable[tuple[str, int, str]], theme: Theme) -> list[Drawing]:
    return [
        Drawing(
            width + 5 + text_width(label, _SIZE), 16, sign + text(width + 5, 12, label, theme.muted, _SIZE)
        )
        for sign, width, label in keys
    ]
