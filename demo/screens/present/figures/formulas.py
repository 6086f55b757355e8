"""Equations as SVG text, each quantity in the colour that it has in the pictures."""

import re

from tracker.figures.svg import escape
from tracker.figures.theme import Theme

_SERIF = "'Source Serif','Source Serif 4','Source Serif Pro',Cambria,Georgia,'Times New Roman',serif"
# Indices into a theme's series. A cell's gates all differ, and like roles share a colour across cells.
_HUES = {"z": 3, "f": 3, "r": 2, "i": 2, "o": 4, "w": 4, "h̃": 1, "c̃": 1, "h": 0, "c": 0}
_TOKEN = re.compile(r"(tanh|σ)|([A-Za-zΣ]\u0303?)(?:_(\{[^}]*\}|\w))?|(.)")
PREVIOUS = "{t−1}"


def hue(symbol: str, theme: Theme) -> str:
    return theme.series[_HUES[symbol]] if symbol in _HUES else theme.text


def formula(
    x: float,
    y: float,
    source: str,
    theme: Theme,
    size: float = 24,
    anchor: str = "start",
    *,
    plain: bool = False,
) -> str:
    """`source` is written like `h_i = z_i ⊙ h_{t−1}`. What comes from the step before stays uncoloured."""
    spans, lowered = [], False
    drop = 0.22 * size
    for function, symbol, index, other in _TOKEN.findall(source.replace("⊙ ", "⊙")):
        back = f' dy="{-drop:.1f}"' * lowered
        lowered = bool(index)
        if other == "⊙":  # Few fonts have it. Each y starts a run of text, so only this run changes font.
            spans.append(f'<tspan y="{y:.1f}">⊙</tspan><tspan y="{y:.1f}"> </tspan>')
            continue
        if not symbol:
            spans.append(f"<tspan{back}>{escape(function or other)}</tspan>")
            continue
        coloured = symbol in _HUES and index != PREVIOUS and not plain
        style = f' fill="{hue(symbol, theme)}" font-weight="600"' * coloured
        slant = ' font-style="italic"'
        spans.append(f"<tspan{back}{style}{slant * (symbol != 'Σ')}>{symbol}</tspan>")
        if index:
            small = f'dy="{drop:.1f}" font-size="{0.7 * size:.1f}"'
            spans.append(f"<tspan {small}{style}{slant}>{index.strip('{}')}</tspan>")
    return (
        f'<text class="formula" x="{x:.1f}" y="{y:.1f}" font-size="{size:g}" font-family="{_SERIF}" '
        f'text-anchor="{anchor}" xml:space="preserve">{"".join(spans)}</text>'
    )
