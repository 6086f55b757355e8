"""A slide's vectors: units grouped by slot, as in the inspector, under what they write or read as."""

from dataclasses import dataclass

from demo.screens.present.figures.parts import SMALL, label
from tracker.figures.gates import readings_of
from tracker.figures.groups import BLOCK_SHARE, blocks, group_labels, grouped_order
from tracker.figures.story import Reading, readings
from tracker.figures.strips import quantity_legend, quantity_strip
from tracker.figures.svg import Drawing, belief_label, beside, fitted, path, text, text_width
from tracker.figures.theme import Theme
from tracker.trace import Floats, PassTrace, Quantity

LINE = 24
_NUMBER_ROOM = 40


@dataclass(frozen=True)
class Units:
    """Draws the vectors of one pass at one step, for the slot in question. A dot marks `unit`."""

    traced: PassTrace
    slot: str
    theme: Theme
    unit: int | None = None

    def computed(self, quantity: Quantity, hypothesis: int, width: float, height: float) -> Drawing:
        line = ""
        if (shares := self.traced.bars(quantity)) is not None:
            line = self._shares(shares[hypothesis].tolist(), quantity, width)
        elif read := readings_of(self.traced, quantity, self.slot):
            line = self._reading(read[hypothesis], width)
        return self._over_strip(line, self.traced.activations[quantity][hypothesis], quantity, width, height)

    def carried(self, values: Floats, quantity: Quantity, width: float, height: float) -> Drawing:
        """A previous or a pooled state, or an LSTM's cell state, which has no read-out."""
        line = ""
        if quantity is Quantity.STATE:
            line = self._reading(readings(self.traced, values, self.slot)[0], width)
        return self._over_strip(line, values, quantity, width, height)

    def labels(self, width: float, size: float = SMALL - 2) -> Drawing:
        return group_labels(self.traced.lens, self.theme, width, self.slot, size)

    def legend(self) -> Drawing:
        kinds = (self.traced.cell.writer, Quantity.STATE)
        return beside((quantity_legend(each, self.theme, size=SMALL - 1) for each in kinds), 16)

    def _over_strip(
        self, line: str, values: Floats, quantity: Quantity, width: float, height: float
    ) -> Drawing:
        """The slot's own block is underlined."""
        lens, theme = self.traced.lens, self.theme
        pitch = width / len(blocks(lens))
        strip = quantity_strip(
            values, quantity, theme, width, height - LINE - 5, order=grouped_order(lens), unit=self.unit
        )
        left = pitch * lens.slots.index(self.slot)
        underline = path(f"M{left:.1f} {height - 1.5:.1f}h{pitch * BLOCK_SHARE:.1f}", theme.text, 3)
        return Drawing(width, height, line + strip.at(0, LINE) + underline)

    def _shares(self, shares: list[float], quantity: Quantity, width: float) -> str:
        """Over each goal's block if there is room, and otherwise for the slot in question alone."""
        lens, theme = self.traced.lens, self.theme
        pitch = width / len(blocks(lens))
        if pitch < _NUMBER_ROOM:
            verb = "erases" if quantity is Quantity.FORGET else "writes"
            return self._named(verb, shares[lens.slots.index(self.slot)], width, strong=True)
        return "".join(
            text(
                (at + BLOCK_SHARE / 2) * pitch,
                LINE - 6,
                belief_label(share),
                theme.text if slot == self.slot else theme.muted,
                SMALL,
                anchor="middle",
                bold=slot == self.slot,
            )
            for at, (slot, share) in enumerate(zip(lens.ontology.goals, shares, strict=False))
        )

    def _reading(self, reading: Reading, width: float) -> str:
        if text_width(str(reading), SMALL) > 1.06 * width:  # The name matters more than the number.
            ink = self.theme.text if reading.is_held else self.theme.muted
            return label(0, LINE - 6, reading.name, ink, SMALL, width, bold=reading.is_held)
        return self._named(reading.name, reading.probability, width, strong=reading.is_held)

    def _named(self, name: str, number: float, width: float, *, strong: bool) -> str:
        ink, shown = self.theme.text if strong else self.theme.muted, belief_label(number)
        name = fitted(name, 1.06 * width - text_width(f" {shown}", SMALL), SMALL)
        return text(0, LINE - 6, name, ink, SMALL, bold=strong) + text(
            width, LINE - 6, shown, ink, SMALL, anchor="end"
        )
