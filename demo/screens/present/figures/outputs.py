"""One utterance in the four forms that a recogniser can give."""

from collections.abc import Iterator, Sequence

from demo.screens.present.figures.parts import (
    BODY,
    HEADING,
    NARROW,
    SMALL,
    WIDTH,
    fit,
    heading,
    passage,
    scaled,
)
from tracker.dialog import Cnet
from tracker.dialog.paths import Path
from tracker.figures.lattice import cnet_figure, lattice_figure
from tracker.figures.svg import Drawing, beside, path, score_label, stack, text
from tracker.figures.theme import Theme
from tracker.lattice import Lattice
from tracker.phrasing import counted

_LEFT = 200
_LEGIBLE = 1.0
_NARROW_ONE_BEST = 380


def outputs_drawing(paths: Sequence[Path], lattice: Lattice, cnet: Cnet, theme: Theme) -> Drawing:
    room = WIDTH - _LEFT
    body, y = "", 0.0
    for name, size, drawing in _forms(paths, lattice, cnet, theme, (room, room, room), 1):
        height = max(drawing.height, 54)
        body += path(f"M0 {y - 8:.0f}H{WIDTH}", theme.line) * bool(y)
        body += text(0, y + 24, name, theme.accent if name == "Cnet" else theme.text, HEADING, bold=True)
        body += text(0, y + 50, size, theme.muted, SMALL + 1)
        body += drawing.at(_LEFT, y + (height - drawing.height) / 2)
        y += height + 16
    return Drawing(WIDTH, y - 16, body)


def narrow_outputs_drawing(paths: Sequence[Path], lattice: Lattice, cnet: Cnet, theme: Theme) -> Drawing:
    """The names stand above, so that the graphs have the whole width."""
    rooms = (_NARROW_ONE_BEST, NARROW - _NARROW_ONE_BEST - 20, NARROW)
    one_best, n_best, *graphs = (
        stack([Drawing(0, 30, heading(0, 22, name, size, theme)), drawing])
        for name, size, drawing in _forms(paths, lattice, cnet, theme, rooms, 2)
    )
    return stack([beside([one_best, n_best], 20), *graphs], 14)


def _forms(
    paths: Sequence[Path], lattice: Lattice, cnet: Cnet, theme: Theme, rooms: Sequence[float], lines: int
) -> Iterator[tuple[str, str, Drawing]]:
    """`rooms` are the widths for the 1-best, which may take `lines`, for the n-best list and for a graph."""
    best = paths[0]
    yield "1-best", "the cnet’s top words", _sentence(best, best, theme, HEADING + 2, rooms[0], lines)
    yield (
        "n-best list",
        f"the cnet’s top {len(paths)}",
        stack(_ranked(each, best, theme, rooms[1]) for each in paths),
    )
    drawn = lattice_figure(lattice, theme).drawing
    yield "Lattice", counted(lattice.arc_count, "arc"), _graph(drawn, rooms[2], 135, theme)
    yield (
        "Cnet",
        counted(cnet.arc_count, "arc"),
        _graph(cnet_figure(cnet, theme).drawing, rooms[2], 145, theme),
    )


def _sentence(chosen: Path, best: Path, theme: Theme, size: float, room: float, lines: int = 1) -> Drawing:
    words, known = chosen.words or ["(nothing)"], set(best.words)
    return passage(words, [word not in known for word in words], theme.accent, room, size, lines)


def _ranked(chosen: Path, best: Path, theme: Theme, room: float) -> Drawing:
    sentence = _sentence(chosen, best, theme, BODY, room - 70)
    score = text(0, BODY, score_label(chosen.probability), theme.muted, BODY)
    return Drawing(room, sentence.height, score + sentence.at(62, 0))


def _graph(drawing: Drawing, room: float, height: float, theme: Theme) -> Drawing:
    """A long one is cut off before it becomes too small to read."""
    if drawing.width * _LEGIBLE <= room:
        return fit(drawing, room, height, 1.7)
    whole = scaled(drawing, min(1.3, height / drawing.height))
    shown = f'<svg width="{room - 34}" height="{whole.height:.0f}">{whole.body}</svg>'
    return Drawing(room, whole.height, shown + text(room - 28, whole.height / 2, "…", theme.muted, HEADING))
