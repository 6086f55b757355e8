"""Figures that a style sheet can scale. CSS zoom would do, but WebKit leaves it out of an element's box."""

from tracker.figures.svg import Drawing
from tracker.figures.theme import Theme


def scalable(drawing: Drawing, theme: Theme, label: str) -> str:
    """The SVG, with its natural width in `--width`."""
    return drawing.svg(theme, label).replace("<svg ", f'<svg style="--width:{drawing.width:.0f}px" ', 1)
