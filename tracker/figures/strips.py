"""Vectors as strips of colour, one cell for each unit, and the legends that explain them."""

import base64
import io
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from tracker.figures.groups import GAP
from tracker.figures.svg import Drawing, path, rect, text, text_width
from tracker.figures.theme import Theme
from tracker.trace import Floats, Quantity

Ramp = tuple[str, ...]

_SHADES = 255
_UNSTRETCHED = 'vector-effect="non-scaling-stroke"'


def colours(values: Floats, ramp: Ramp, *, gate: bool) -> NDArray[np.uint8]:
    """Gates span 0…1, and everything else −1…1."""
    position = values if gate else (values + 1) / 2
    shade = np.rint(np.clip(np.nan_to_num(position), 0, 1) * (_SHADES - 1)).astype(np.intp)
    return np.asarray(_palette(ramp)[shade])


def ramp_of(quantity: Quantity, theme: Theme) -> Ramp:
    """From low to high. A gate that changes the memory is strongest where it does so, as its bars are."""
    if quantity.has_bars:
        return theme.write_ramp[::-1] if quantity.shut else theme.write_ramp
    return theme.gate_ramp if quantity.is_gate else theme.signed_ramp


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
    ramp: Ramp | None = None,
) -> Drawing:
    """One embedded image, with a dot at `unit`. A narrow strip without gaps can be folded into two rows."""
    places = _places(tuple(range(len(values)) if order is None else order))
    grouped = len(places) > len(values)
    rows = rows if len(places) % rows == 0 and not grouped else 1
    ramp = ramp or (theme.gate_ramp if gate else theme.signed_ramp)
    address = _image_address(np.asarray(values, np.float32).tobytes(), places.tobytes(), rows, gate, ramp)
    # A grouped strip has several pixels for each unit. It stays crisp when smoothed, and none is skipped.
    crisp = "" if grouped else 'style="image-rendering:pixelated" '
    size = f'width="{width:.1f}" height="{height:.1f}" preserveAspectRatio="none"'
    body = f'<image {size} {crisp}href="{address}"/>'
    if not grouped:
        body += rect(0, 0, width, height, "none", 0, f'stroke="{theme.line}" {_UNSTRETCHED}')
    if unit is not None:
        columns = len(places) // rows
        row, column = divmod(float(np.flatnonzero(places == unit).mean()), columns)
        body += _pin((column + 0.5) * width / columns, height if row or grouped else 0, theme)
    return Drawing(width, height, body)


def quantity_strip(
    values: Floats,
    quantity: Quantity,
    theme: Theme,
    width: float,
    height: float,
    *,
    order: Sequence[int] | None = None,
    unit: int | None = None,
) -> Drawing:
    """A strip in the quantity's own colours."""
    ramp = ramp_of(quantity, theme)
    return strip(values, theme, width, height, gate=quantity.is_gate, order=order, unit=unit, ramp=ramp)


@lru_cache(maxsize=64)
def quantity_legend(quantity: Quantity, theme: Theme, size: float = 12) -> Drawing:
    low, high = quantity.ends
    ramp = ramp_of(quantity, theme)
    ramp = ramp[::-1] if low.startswith("1") else ramp
    low = f"{quantity.symbol if quantity.is_gate else 'states'}: {low}"
    drawn = strip(
        np.linspace(0, 1, 17, dtype=np.float32), theme, 3.5 * size, 0.7 * size, gate=True, ramp=ramp
    )
    left = text_width(low, size) + 4
    right = left + drawn.width + 4
    body = (
        text(left - 4, size, low, theme.muted, size, anchor="end")
        + drawn.at(left, 0.32 * size)
        + text(right, size, high, theme.muted, size)
    )
    return Drawing(right + text_width(high, size), 1.35 * size, body)


@lru_cache(maxsize=64)
def _places(order: tuple[int, ...]) -> NDArray[np.int16]:
    return np.array(order, np.int16)


# An edit leaves most strips on screen as they were.
@lru_cache(maxsize=1024)
def _image_address(values: bytes, order: bytes, rows: int, gate: bool, ramp: Ramp) -> str:
    places = np.frombuffer(order, np.int16)
    pixels = colours(np.frombuffer(values, np.float32), ramp, gate=gate)[places]
    if (gaps := places == GAP).any():
        pixels = np.column_stack((pixels, np.full(len(pixels), 255, np.uint8))) * ~gaps[:, None]
    picture = io.BytesIO()
    Image.fromarray(pixels.reshape(rows, -1, pixels.shape[1])).save(picture, "PNG", compress_level=3)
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
