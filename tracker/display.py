"""How values show themselves in a notebook. Figures lie in a higher layer, so none is imported here."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

# Gives a value's picture, by media type. The package's top level, which lies above the figures, fills it.
RENDERERS: dict[str, Callable[[object], str]] = {}


class Drawn:
    """A value that appears as its picture when it is a cell's result."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return RENDERERS["image/svg+xml"](self)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns))
