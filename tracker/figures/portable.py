"""The app's SVG, made fit for life outside the app."""

import base64
import io
import re

from PIL import Image

# Users' quotation marks are always escaped, so these patterns can match only real attributes.
_CONTROL = re.compile(
    r""" (?:role="button" tabindex="-1"|aria-pressed="\w+"|data-do='[^']*'|data-(?:score|drag)="[^"]*")"""
)
_EMBEDDED = re.compile(r' href="data:image/png;base64,([^"]+)"')
_PIXELS_A_CELL = 8


def without_controls(svg: str) -> str:
    """Arcs and bars can no longer be clicked or dragged."""
    return _CONTROL.sub("", svg)


def still(svg: str) -> str:
    """A picture that nothing clicks on. Some viewers would paint its transparent hit areas black."""
    return without_controls(svg).replace('fill="transparent"', 'fill="none"')


def svg_file(svg: str) -> str:
    """Slide and drawing programs know only SVG 1.1: no plain `href`, and no crisp scaling."""
    svg = still(svg)
    svg = _EMBEDDED.sub(lambda image: f' xlink:href="data:image/png;base64,{_enlarged(image[1])}"', svg)
    svg = svg.replace("<svg ", '<svg xmlns:xlink="http://www.w3.org/1999/xlink" ', 1)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{svg}\n'


def _enlarged(encoded: str) -> str:
    """Each cell becomes a block, which stays sharp in a viewer that smooths images."""
    image = Image.open(io.BytesIO(base64.b64decode(encoded)))
    size = (image.width * _PIXELS_A_CELL, image.height * _PIXELS_A_CELL)
    picture = io.BytesIO()
    image.resize(size, Image.Resampling.NEAREST).save(picture, "PNG")
    return base64.b64encode(picture.getvalue()).decode()
