"""Arrays as text, for js/model/numbers.mjs to unpack."""

import base64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracker.trace import Floats

Packed = dict[str, str]


def exactly(values: Floats) -> Packed:
    """At half precision where that loses nothing, as with the weights of a model file."""
    with np.errstate(over="ignore"):
        halves = values.astype("<f2")
    return _packed(halves if np.array_equal(halves, values) else values.astype("<f4"))


def as_shades(values: Floats) -> Packed:
    """A byte for each value from −1 to 1, which is as fine as a strip's colours."""
    return _packed(np.rint(np.clip(values, -1, 1) * 127).astype(np.int8))


def _packed(values: NDArray[Any]) -> Packed:
    return {"type": values.dtype.name, "data": base64.b64encode(values.tobytes()).decode()}
