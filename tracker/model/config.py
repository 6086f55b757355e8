"""The shape of one network."""

from enum import StrEnum

from msgspec import Struct

from tracker.errors import InputError
from tracker.trace import CellKind as CellKind

LARGEST_LAYER = 2048


class Pooling(StrEnum):
    WEIGHTED = "weighted"
    AVERAGE = "average"


class NetworkConfig(Struct, frozen=True):
    """The defaults are the paper's model. Weighted pooling uses `score ** score_power`, renormalised."""

    cell: CellKind = CellKind.GRU
    bidirectional: bool = False
    pooling: Pooling = Pooling.WEIGHTED
    embedding: int = 100
    dense: int = 200
    state: int = 128
    combination: int = 128
    score_power: float = 1.0
    value_match: bool = False

    def __post_init__(self) -> None:
        for name in ("embedding", "dense", "state", "combination"):
            if not 1 <= (size := getattr(self, name)) <= LARGEST_LAYER:
                raise InputError(f"the {name} size must be from 1 to {LARGEST_LAYER}, not {size}")
        if not 0 < self.score_power <= 4:
            raise InputError(f"the score power must be above 0 and at most 4, not {self.score_power}")

    @property
    def label(self) -> str:
        return f"cnet-{'Bi' if self.bidirectional else ''}{self.cell.upper()}"
