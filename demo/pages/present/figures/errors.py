"""How often each input still leaves the tracker wrong."""

from collections.abc import Mapping

from demo.pages.present.figures.parts import BODY, HEADING, heading
from tracker.figures.svg import Drawing, rect, text
from tracker.figures.theme import Theme

_WIDTH, _LONGEST, _ROW = 520, 420, 104


def errors_drawing(shares: Mapping[str, float], theme: Theme) -> Drawing:
    body = heading(0, 24, "Scored test turns with a wrong goal", "", theme)
    for row, (name, share) in enumerate(shares.items()):
        top, length = 78 + row * _ROW, _LONGEST * share / max(*shares.values(), 1e-9)
        ours = "cnet" in name
        body += text(0, top, name, theme.text, BODY, bold=ours)
        body += rect(0, top + 12, length, 44, theme.accent if ours else theme.faint, 5)
        body += text(length + 12, top + 43, f"{share:.1%}", theme.text, HEADING + 2, bold=ours)
    return Drawing(_WIDTH, 34 + len(shares) * _ROW, body)
