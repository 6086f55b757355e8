"""The right-hand side of the step's table: a column for each quantity, with what it means over its strip."""

from collections.abc import Mapping
from functools import cached_property

from demo.kit.controls import toggle
from demo.workspace.gates import Focus, GateView, unit_order
from demo.workspace.session import Session
from tracker.figures.gates import bars_of, full_heading, heading, readings_of
from tracker.figures.groups import BLOCK_SHARE, block_label, blocks
from tracker.figures.story import Reading, readings
from tracker.figures.strips import quantity_legend, quantity_strip
from tracker.figures.svg import belief_label, command, escape, score_label, signed_label, word_label
from tracker.trace import Floats, Quantity

# The columns' room in the smallest window, in pixels, which decides how short the labels must be.
_ROOM = 600
_BARS_WIDER = 1.7
_NARROWEST_BAR_REM, _NARROWEST_BLOCK_REM = 1.75, 0.8
_LABEL_SIZE = 11
_NARROWEST_LABEL = 22
_VALUE_LETTERS = 13
_WEIGHT_MEANING = (
    "Its share of the pooled state: the score after cleaning, or an equal share with average pooling. "
    "Ensemble members may flatten the scores first."
)


class GateCells:
    """Each method gives one row's cells."""

    def __init__(self, session: Session, focus: Focus) -> None:
        self.session, self.focus, self.traced = session, focus, focus.traced
        every = list(self.traced.activations)
        self.quantities = [each for each in every if each.name == session.enlarged] or every
        self.order, self.blocks = unit_order(session), blocks(self.traced.lens)
        plain = session.state(GateView).by_number or session.unit is not None
        self.is_veiled = len(self.quantities) > 1 and not plain
        self.bars = {each: bars_of(self.traced, each) for each in self.quantities}
        self.readings = {each: readings_of(self.traced, each, focus.slot) for each in self.quantities}

    @cached_property
    def widths(self) -> dict[Quantity, float]:
        shares = {each: 1 if bars is None else _BARS_WIDER for each, bars in self.bars.items()}
        room = _ROOM - 30 * len(shares) * (self.session.unit is not None)
        return {each: room * share / sum(shares.values()) for each, share in shares.items()}

    @property
    def style(self) -> str:
        """The variables that inspector.css lays the table out and colours it by."""
        pointed = 2.2 * (self.session.unit is not None)
        least = [
            pointed + len(self.blocks) * (_NARROWEST_BLOCK_REM if bars is None else _NARROWEST_BAR_REM)
            for bars in self.bars.values()
        ]
        columns = " ".join(
            f"minmax({rem:.1f}rem,{width:.0f}fr)"
            for rem, width in zip(least, self.widths.values(), strict=True)
        )
        track, weak, strong, *_ = self.session.theme.write_ramp
        return (
            f"--columns:{columns} 2.7rem;--least:{sum(least) + 0.6 * len(least) + 2.7:.1f}rem;"
            f"--blocks:{len(self.blocks)};--block:{BLOCK_SHARE:.1%};--pointed:{pointed}rem;"
            f"--asked:{self.traced.lens.slots.index(self.focus.slot)};"
            f"--track:{track};--weak:{weak};--strong:{strong};--write:{self.session.theme.write}"
        )

    def headings(self) -> str:
        enlarged = len(self.quantities) == 1
        titles = "".join(
            toggle(
                full_heading(each) if enlarged or self.widths[each] > 110 else heading(each),
                command(do="enlarge", quantity=each.name),
                enlarged and each in self.quantities,
                f'title="{escape(each.meaning.capitalize())}. Click to enlarge."',
            )
            for each in self.traced.activations
        )
        weight = f'<span class="weight" title="{_WEIGHT_MEANING}">weight</span>'
        return f'<div class="choices">{titles}</div>{weight}' if enlarged else titles + weight

    def before(self) -> str:
        """The state that all hypotheses start from. The other columns have their scales here."""
        cells = self._carried(self.traced.previous, "before")
        theme, size = self.session.theme, 11 if min(self.widths.values()) > 100 else 9.5
        return "".join(
            cells.get(each)
            or f'<div class="key">{quantity_legend(each, theme, size=size).svg(theme, "scale")}</div>'
            for each in self.quantities
        )

    def labels(self) -> str:
        """A slot's label chooses it as the slot in question. The first column's are the tab stops."""
        by_number, cells = self.session.state(GateView).by_number, ""
        for column, quantity in enumerate(self.quantities):
            if by_number and self.bars[quantity] is None:
                cells += f'<p class="numbers"><span>1</span><span>{self.session.units}</span></p>'
                continue
            room, labels = self.widths[quantity] / len(self.blocks), ""
            for label, slot, units in self.blocks:
                short = block_label(label, max(0.9 * room, 11), _LABEL_SIZE - (room < 34))
                if room < _NARROWEST_LABEL and column:  # Only the slot in question keeps its label.
                    short = block_label(label, 3 * room, _LABEL_SIZE) * (slot == self.focus.slot)
                if slot is not None and column == 0:
                    tip = f'title="{escape(label)}: {len(units)} units. Click to read the states for it."'
                    labels += toggle(short, command(do="ask_about", slot=slot), slot == self.focus.slot, tip)
                elif slot is not None or not by_number:
                    tag = "b" if slot == self.focus.slot else "span"
                    labels += f"<{tag}>{escape(short)}</{tag}>"
            cells += f'<p class="blocks{" tight" * (room < 34)}">{labels}</p>'
        return cells

    def hypothesis(self, index: int) -> str:
        cells = ""
        for quantity in self.quantities:
            bars, read = self.bars[quantity], self.readings[quantity]
            over = "<p></p>" if read is None else self._reading(read[index], quantity)
            if bars is not None:
                over = self._bars(bars[index])
            cells += self._cell(over, self.traced.activations[quantity][index], quantity)
        weight = self.focus.step.hypotheses[index].weight
        return f'{cells}<span class="weight" data-weight="{weight:.6f}">{escape(score_label(weight))}</span>'

    def pooled(self, caption: str) -> str:
        cells = self._carried(self.traced.pooled, "pooled")
        if not (free := len(self.quantities) - len(cells)):
            return "".join(cells.values())
        return (
            f'<div class="caption" style="grid-column:span {free}">{caption}</div>{"".join(cells.values())}'
        )

    def _carried(self, vectors: Mapping[Quantity, Floats], label: str = "") -> dict[Quantity, str]:
        (reading,) = readings(self.traced, vectors[Quantity.STATE], self.focus.slot)
        return {
            each: self._cell(
                self._reading(reading, each, label)
                if each is Quantity.STATE
                else f'<p class="reads"><small>{label}</small></p>',
                values,
                each,
            )
            for each, values in vectors.items()
            if each in self.quantities
        }

    def _bars(self, shares: Floats) -> str:
        lens, bars = self.traced.lens, []
        for slot, share in zip(lens.slots, shares.tolist(), strict=True):
            tag = "b" if slot == self.focus.slot else "span" if slot in lens.ontology.goals else "small"
            side = ' class="low"' * (share < 0.5)  # The number stands clear of the bar's end.
            bars.append(f'<{tag}{side} style="--share:{share:.0%}">{belief_label(share)}</{tag}>')
        return f'<p class="blocks shares">{"".join(bars)}</p>'

    def _reading(self, reading: Reading, quantity: Quantity, label: str = "") -> str:
        slot = word_label(self.focus.slot)
        lead = f"{label}:" if label else f"{slot} ="
        if quantity is not Quantity.STATE or 5.6 * (len(lead) + _VALUE_LETTERS) > self.widths[quantity]:
            lead = ""
        return (
            f'<p class="reads{" held" * reading.is_held}" title="{escape(f"{slot} = {reading}")}">'
            f"<small>{escape(lead)}</small><b>{escape(reading.name)}</b>{belief_label(reading.probability)}</p>"
        )

    def _cell(self, over: str, values: Floats, quantity: Quantity) -> str:
        unit = self.session.unit
        drawn = quantity_strip(values, quantity, self.session.theme, 128, 10, order=self.order, unit=unit)
        number = ""
        if unit is not None:
            value = f"{values[unit]:.2f}" if quantity.is_gate else signed_label(values[unit])
            number = f"<output>{value}</output>"
        # In what is read out for one slot, the other slots' blocks step back.
        veiled = " veiled" * (self.is_veiled and not quantity.is_gate)
        return (
            f'<div class="strip{veiled}">{over}<svg viewBox="0 0 128 10" preserveAspectRatio="none" '
            f'role="img" aria-label="{quantity.label}, from {values.min():.2f} to {values.max():.2f}" '
            f'data-cells="{len(self.order)} 1" {command(do="cell")}>{drawn.body}</svg>{number}</div>'
        )
