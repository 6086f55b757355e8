"""Units side by side in blocks, one for each slot, so that a word shows as a block that opens."""

from functools import lru_cache
from typing import NamedTuple

from tracker.figures.svg import Drawing, text, text_width
from tracker.figures.theme import Theme
from tracker.trace import REQUESTS, SHARED, Lens

# In a strip's order, a place that shows no unit.
GAP = -1
_BLOCK_PLACES = 112
_GAP_PLACES = 16
# A block takes this share of its column, and the gap after it the rest.
BLOCK_SHARE = _BLOCK_PLACES / (_BLOCK_PLACES + _GAP_PLACES)


class Block(NamedTuple):
    """Every slot has one, even a slot that owns no unit. `slot` is None for the shared units."""

    label: str
    slot: str | None
    units: tuple[int, ...]


def blocks(lens: Lens) -> list[Block]:
    owned = {group.slot: group for group in lens.groups}
    found = [
        Block(slot, slot, owned[index].units if index in owned else ())
        for index, slot in enumerate(lens.slots)
    ]
    return [*found, Block(owned[None].label, None, owned[None].units)] if None in owned else found


@lru_cache(maxsize=32)
def grouped_order(lens: Lens) -> tuple[int, ...]:
    """An `order` for strips. The blocks are equally wide, to have room for labels, so units repeat."""
    found = blocks(lens)
    scale = -(-max(len(block.units) for block in found) // _BLOCK_PLACES)
    width = scale * _BLOCK_PLACES
    order: list[int] = []
    for _, _, units in found:
        order += [units[place * len(units) // width] if units else GAP for place in range(width)]
        order += [GAP] * (scale * _GAP_PLACES)
    return tuple(order)


def block_label(label: str, width: float, size: float) -> str:
    """As much of it as fits. An ellipsis would take the room of two letters."""
    if label == REQUESTS and text_width(label, size) > width:
        label = "req."
    if label == SHARED and text_width(label, size) < 1.5 * width:  # It comes last, with room after it.
        return label
    if label.startswith("price") and text_width(label, size) > width:  # Not "pricer".
        label = "price"
    label = label[: max(1, int(3 * width / size))]
    while len(label) > 1 and text_width(label, size) > 1.1 * width:
        label = label[:-1]
    return label


def group_labels(
    lens: Lens, theme: Theme, width: float, slot: str | None = None, size: float = 11
) -> Drawing:
    """The line over a grouped strip of that width. `slot` stands out."""
    found = blocks(lens)
    pitch = width / len(found)
    body = "".join(
        text(
            (index + BLOCK_SHARE / 2) * pitch,
            size,
            block_label(block.label, pitch * BLOCK_SHARE, size),
            theme.text if block.label == slot else theme.muted,
            size,
            anchor="middle",
            bold=block.label == slot,
        )
        for index, block in enumerate(found)
    )
    return Drawing(width, 1.3 * size, body)
