"""Vectors as strips of colour, one cell for each unit, and the legends that explain them."""

import base64
import io
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from tracker.figures.svg import Drawing, path, rect, text, text_width
from tracker.figures.theme import Theme
from tracker.trace import Floats

_SHADES = 255
_UNSTRETCHED = 'vector-effect="non-scaling-stroke"'


def colours(values: Floats, theme: Theme, *, gate: bool) -> NDArray[np.uint8]:
    """Gates span 0…1, and everything else −1…1."""
    position = values if gate else (values + 1) / 2
    shade = np.rint(np.clip(np.nan_to_num(position), 0, 1) * (_SHADES - 1)).astype(np.intp)
    return np.asarray(_palette(theme.gate_ramp if gate else theme.signed_ramp)[shade])


def strip(
    values: Floats,
    theme: Theme,
    width: float,
    height: float,
    *,
    gate: bool = False,
    order: Sequence[int] | None = None,
    unit: int | None = None,
    rows: int = 1,
) -> Drawing:
    """One embedded image, with a dot at `unit`. A narrow strip can be folded into two rows."""
    rows = rows if len(values) % rows == 0 else 1
    shown = values if order is None else values[list(order)]
    address = _image_address(np.asarray(shown, np.float32).tobytes(), rows, gate, theme)
    body = (
        f'<image width="{width:.1f}" height="{height:.1f}" preserveAspectRatio="none" '
        f'style="image-rendering:pixelated" href="{address}"/>'
        + rect(0, 0, width, height, "none", 0, f'stroke="{theme.line}" {_UNSTRETCHED}')
    )
    if unit is not None:
        columns = len(values) // rows
        row, column = divmod(unit if order is None else list(order).index(unit), columns)
        body += _pin((column + 0.5) * width / columns, height if row else 0, theme)
    return Drawing(width, height, body)


@lru_cache(maxsize=32)
def scale_legend(theme: Theme, *, gate: bool, size: float = 12) -> Drawing:
    low, high = ("gates 0", "1") if gate else ("states −1", "+1")
    ramp = strip(
        np.linspace(0 if gate else -1, 1, 33, dtype=np.float32), theme, 4.5 * size, 0.75 * size, gate=gate
    )
    left = text_width(low, size) + 4
    right = left + ramp.width + 4
    body = (
        text(left - 4, size, low, theme.muted, size, anchor="end")
        + ramp.at(left, 0.3 * size)
        + text(right, size, high, theme.muted, size)
    )
    return Drawing(right + text_width(high, size), 1.35 * size, body)


# An edit leaves most strips on screen as they were.
@lru_cache(maxsize=2048)
def _image_address(values: bytes, rows: int, gate: bool, theme: Theme) -> str:
    pixels = colours(np.frombuffer(values, np.float32), theme, gate=gate).reshape(rows, -1, 3)
    picture = io.BytesIO()
    Image.fromarray(pixels).save(picture, "PNG", compress_level=1)
    return f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"


def _pin(x: float, y: float, theme: Theme) -> str:
    """A dot on the strip's edge. Drawn as a line's round end, it stays round when the strip is stretched."""
    round_end = f'stroke-linecap="round" {_UNSTRETCHED}'
    dots = ((theme.background, 9), (theme.text, 5.5))
    return "".join(path(f"M{x:.2f} {y:.2f}h.01", colour, size, round_end) for colour, size in dots)


@cache
def _palette(ramp: tuple[str, ...]) -> NDArray[np.uint8]:
    stops = np.array([ImageColor.getrgb(colour) for colour in ramp])
    positions = np.linspace(0, len(ramp) - 1, _SHADES)
    channels = [np.interp(positions, np.arange(len(ramp)), stops[:, channel]) for channel in range(3)]
    return np.stack(channels, axis=1).round().astype(np.uint8)
