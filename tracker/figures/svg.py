"""The few SVG pieces that all figures are made of."""

import html
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from tracker.dialog import EPSILON
from tracker.figures.theme import FONT, Theme
from tracker.phrasing import shortened

LONGEST_LABEL = 28
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_PLAIN = re.compile(f"[&<>\"']|{_NOT_XML.pattern}")


@dataclass(frozen=True, slots=True)
class Drawing:
    """SVG elements that fill a box from (0, 0). They use no ids or style sheets, so they nest freely."""

    width: float
    height: float
    body: str

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:.1f} {y:.1f})">{self.body}</g>'

    def svg(self, theme: Theme, label: str, *, background: bool = False, margin: float = 0) -> str:
        """A self-contained document, which can also stand inline in HTML."""
        width, height = f"{self.width + 2 * margin:.0f}", f"{self.height + 2 * margin:.0f}"
        paper = f'<rect width="100%" height="100%" fill="{theme.background}"/>' if background else ""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{FONT}" fill="{theme.text}" role="group" '
            f'aria-label="{escape(label)}">{paper}{self.at(margin, margin) if margin else self.body}</svg>'
        )


def stack(drawings: Iterable[Drawing], gap: float = 0) -> Drawing:
    """One under another."""
    parts, width, y = [], 0.0, 0.0
    for drawing in drawings:
        parts.append(drawing.at(0, y))
        width, y = max(width, drawing.width), y + drawing.height + gap
    return Drawing(width, max(y - gap, 0), "".join(parts))


def beside(drawings: Iterable[Drawing], gap: float = 0) -> Drawing:
    parts, x, height = [], 0.0, 0.0
    for drawing in drawings:
        parts.append(drawing.at(x, 0))
        x, height = x + drawing.width + gap, max(height, drawing.height)
    return Drawing(max(x - gap, 0), height, "".join(parts))


def escape(value: object) -> str:
    """Safe as text or as a quoted attribute, in HTML and in XML."""
    content = str(value)
    return html.escape(_NOT_XML.sub("\ufffd", content)) if _NOT_PLAIN.search(content) else content


def command(**fields: object) -> str:
    """The attribute that makes an element send a command when it is used. See `demo.surface`."""
    # Single quotes around JSON spare escaping its many double ones.
    encoded = escape(msgspec.json.encode(fields).decode()).replace("&quot;", '"')
    return f"data-do='{encoded}'"


def control(label: str, pressed: bool, **fields: object) -> str:
    """The attributes that make an SVG group a toggle button. Arrow keys reach it from its neighbours."""
    state = "true" if pressed else "false"
    return (
        f'role="button" tabindex="-1" aria-label="{escape(label)}" aria-pressed="{state}" {command(**fields)}'
    )


def text(
    x: float,
    y: float,
    content: str,
    fill: str,
    size: float = 13,
    *,
    anchor: str = "start",
    bold: bool = False,
    italic: bool = False,
) -> str:
    style = (
        ("" if anchor == "start" else f' text-anchor="{anchor}"')
        + (' font-weight="600"' if bold else "")
        + (' font-style="italic"' if italic else "")
    )
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:g}" fill="{fill}"{style}>{escape(content)}</text>'


def rect(
    x: float, y: float, width: float, height: float, fill: str, radius: float = 0, more: str = ""
) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
        f'rx="{radius:g}" fill="{fill}" {more}/>'
    )


def path(commands: str, stroke: str, width: float = 1, more: str = "") -> str:
    return f'<path d="{commands}" fill="none" stroke="{stroke}" stroke-width="{width:.1f}" {more}/>'


@lru_cache(maxsize=4096)
def text_width(content: str, size: float = 13) -> float:
    """A slightly generous estimate, since the viewer's fonts are unknown."""
    return size * sum(map(_letter_width, content))


def fitted(content: str, width: float, size: float = 13) -> str:
    """Cut short with an ellipsis where it would not fit."""
    content = shortened(content, 200)
    while len(content) > 2 and text_width(content, size) > width:
        content = shortened(content, len(content) - 1)
    return content


def word_label(word: str) -> str:
    return "ε" if word == EPSILON else shortened(word, LONGEST_LABEL)


def score_label(score: float) -> str:
    """Two decimals with no leading zero, and three where two would show nothing."""
    if 0 < score < 0.0005:
        return "<.001"
    return f"{score:.{3 if 0 < score < 0.005 else 2}f}".removeprefix("0")


def belief_label(belief: float) -> str:
    return f"{belief:.2f}".removeprefix("0")


def signed_label(value: float, digits: int = 2) -> str:
    """What rounds to zero has no sign."""
    label = f"{value:+.{digits}f}"
    return label.replace("-", "−") if float(label) else label[1:]


def _letter_width(letter: str) -> float:
    if letter.isascii():
        if letter in "ijlrtf.,:;'!|() ":
            return 0.32
        return 0.86 if letter in "mwMW@%" else 0.68 if letter.isupper() else 0.55
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0.0
    if unicodedata.category(letter) in ("So", "Co", "Cn"):  # A colour emoji is wider than it is tall.
        return 1.3
    return 1.05 if unicodedata.east_asian_width(letter) in "WF" else 0.68
