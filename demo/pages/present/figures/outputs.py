"""One utterance in the four forms that a recogniser can give."""

from collections.abc import Sequence

from demo.pages.present.figures.parts import BODY, HEADING, SMALL, WIDTH, fit, passage, scaled
from tracker.dialog import Cnet
from tracker.dialog.paths import Path
from tracker.figures.lattice import cnet_figure, lattice_figure
from tracker.figures.svg import Drawing, path, score_label, stack, text
from tracker.figures.theme import Theme
from tracker.lattice import Lattice
from tracker.phrasing import counted

_LEFT = 200
_ROOM = WIDTH - _LEFT
_LEGIBLE = 1.0


def outputs_drawing(paths: Sequence[Path], lattice: Lattice, cnet: Cnet, theme: Theme) -> Drawing:
    rows = (
        ("1-best", "the cnet’s top words", _sentence(paths[0], paths[0], theme, HEADING + 2)),
        (
            "n-best list",
            f"the cnet’s top {len(paths)}",
            stack(_ranked(each, paths[0], theme) for each in paths),
        ),
        (
            "Lattice",
            counted(lattice.arc_count, "arc"),
            _graph(lattice_figure(lattice, theme).drawing, 135, theme),
        ),
        ("Cnet", counted(cnet.arc_count, "arc"), _graph(cnet_figure(cnet, theme).drawing, 130, theme)),
    )
    body, y = "", 0.0
    for name, size, drawing in rows:
        height = max(drawing.height, 54)
        body += path(f"M0 {y - 8:.0f}H{WIDTH}", theme.line) * bool(y)
        body += text(0, y + 24, name, theme.accent if name == "Cnet" else theme.text, HEADING, bold=True)
        body += text(0, y + 50, size, theme.muted, SMALL + 1) + drawing.at(
            _LEFT, y + (height - drawing.height) / 2
        )
        y += height + 16
    return Drawing(WIDTH, y - 16, body)


def _sentence(chosen: Path, best: Path, theme: Theme, size: float, room: float = _ROOM) -> Drawing:
    words, known = chosen.words or ["(nothing)"], set(best.words)
    return passage(words, [word not in known for word in words], theme.accent, room, size, 1)


def _ranked(chosen: Path, best: Path, theme: Theme) -> Drawing:
    sentence = _sentence(chosen, best, theme, BODY, _ROOM - 70)
    score = text(0, BODY, score_label(chosen.probability), theme.muted, BODY)
    return Drawing(_ROOM, sentence.height, score + sentence.at(62, 0))


def _graph(drawing: Drawing, height: float, theme: Theme) -> Drawing:
    """A long one is cut off before it becomes too small to read."""
    if drawing.width * _LEGIBLE <= _ROOM:
        return fit(drawing, _ROOM, height, 1.7)
    whole = scaled(drawing, min(1.3, height / drawing.height))
    shown = f'<svg width="{_ROOM - 34}" height="{whole.height:.0f}">{whole.body}</svg>'
    return Drawing(_ROOM, whole.height, shown + text(_ROOM - 28, whole.height / 2, "…", theme.muted, HEADING))
