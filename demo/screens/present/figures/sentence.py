"""The user's words in a row, and under each how far it opens the gate on every slot's units."""

from collections.abc import Sequence
from dataclasses import dataclass

from demo.screens.present.figures.parts import BODY, HEADING, SMALL, WIDTH, label
from tracker.figures.groups import blocks
from tracker.figures.story import Reading
from tracker.figures.strips import quantity_legend, quantity_strip
from tracker.figures.svg import Drawing, belief_label, path, rect, text, text_width, word_label
from tracker.figures.theme import Theme
from tracker.figures.writes import Bar, meters
from tracker.trace import PassTrace, Quantity

_LABELS = 128
ROOM = WIDTH - _LABELS
MOST_SLOTS = 3
_TOP, _ROW, _GAP = 68, 118, 12
_NARROWEST, _WIDEST = 76, 150


@dataclass(frozen=True)
class Word:
    """One hypothesis of a step. `sets` has the slots whose value it changes, and what they then read."""

    text: str
    turn: int
    traced: PassTrace
    hypothesis: int
    sets: dict[str, Reading]

    @property
    def width(self) -> float:
        names = (word_label(self.text), *(each.name for each in self.sets.values()))
        return min(max(_NARROWEST, *(text_width(name, BODY) + _GAP for name in names)), _WIDEST)

    def write(self, slot: str) -> float:
        return float(self.traced.writes[self.hypothesis, self.traced.lens.slots.index(slot)])


def sentence_drawing(words: Sequence[Word], slots: Sequence[str], theme: Theme) -> Drawing:
    traced = words[0].traced
    gate = traced.cell.writer
    units = {block.slot: list(block.units) for block in blocks(traced.lens)}
    stretch, bottom = min(ROOM / sum(word.width for word in words), 1.6), _TOP + _ROW * len(slots)
    body, left = "", float(_LABELS)
    for row, slot in enumerate(slots):
        body += label(0, _TOP + row * _ROW + 34, slot, theme.text, HEADING, _LABELS - 4, bold=True)
        body += text(0, _TOP + row * _ROW + 60, f"{len(units[slot])} units", theme.muted, SMALL)
    for word, before in zip(words, (None, *words), strict=False):
        width = word.width * stretch - _GAP
        if before is None or before.turn != word.turn:
            body += label(left, 16, f"turn {word.turn + 1}", theme.muted, SMALL, width + _GAP)
            body += path(f"M{left - _GAP / 2:.0f} 0V{bottom}", theme.faint) * (before is not None)
        name, middle = word_label(word.text), left + width / 2
        body += label(middle, 52, name, theme.text, BODY, width + _GAP, "middle", bold=bool(word.sets))
        for row, slot in enumerate(slots):
            body += _cell(word, slot, gate, units[slot], width, theme).at(left, _TOP + row * _ROW)
        left += width + _GAP
    key = quantity_legend(gate, theme, size=SMALL)
    meaning = "One stripe for each unit. The number is the word’s write to the slot."
    body += text(_LABELS, bottom + 23, meaning, theme.muted, SMALL) + key.at(WIDTH - key.width, bottom + 4)
    return Drawing(WIDTH, bottom + 30, body)


def _cell(word: Word, slot: str, gate: Quantity, units: list[int], width: float, theme: Theme) -> Drawing:
    reading, write, body = word.sets.get(slot), word.write(slot), ""
    if reading:
        body += rect(-5, 0, width + 10, _ROW - 6, "none", 8, f'stroke="{theme.write}" stroke-width="2.5"')
        body += label(width / 2, 103, reading.name, theme.text, BODY - 1, width + 6, "middle", bold=True)
    if units:
        values = word.traced.activations[gate][word.hypothesis, units]
        body += quantity_strip(values, gate, theme, width, 42).at(0, 7)
    body += meters([Bar(0, 67, write, reading is not None)], width, theme, 26, pale=True)
    ink = theme.text if reading else theme.muted
    return Drawing(width, _ROW, body + text(5, 74, belief_label(write), ink, BODY, bold=reading is not None))
