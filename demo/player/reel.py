"""A trace as frames to play: one for each step, drawn by the same code as the inspector.

Frames come in sheets, each a run of steps from one turn. Sheets are drawn and packed one at a time, so a
long dialog costs only the part of it that is watched.
"""

import base64
import gzip
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from math import isclose
from typing import Any, NamedTuple

import msgspec

from tracker.beliefs import NONE, Beliefs
from tracker.figures.beliefs import beliefs_drawing
from tracker.figures.gates import gates_drawing, gates_legend
from tracker.figures.graph import cnet_drawing, tokens_drawing
from tracker.figures.layout import Column, columns_of, place
from tracker.figures.portable import without_controls
from tracker.figures.readout import readout_drawing
from tracker.figures.svg import Drawing, stack, word_label
from tracker.figures.theme import Theme
from tracker.phrasing import shortened
from tracker.trace import Part, StepTrace, Trace, TurnTrace

STEPS_A_SHEET = 40
_MOST_SLOTS = 4
_FAINTEST_REQUEST = 0.05
_NARROWEST_STRIP = 84
_LONGEST_QUOTE = 200


class Sheet(NamedTuple):
    """The steps `start` to `stop` of a turn's trace."""

    turn: int
    start: int
    stop: int


class Reel:
    """`large` draws less, so that it can be read across a room."""

    def __init__(self, trace: Trace, theme: Theme, *, large: bool = False) -> None:
        self.trace, self.theme, self.large = trace, theme, large
        self.rows = 3 if large else 4  # The hypotheses drawn for each step. The rest are counted.
        self.sheets = [
            Sheet(index, start, min(start + STEPS_A_SHEET, len(turn.steps)))
            for index, turn in enumerate(trace.turns)
            for start in range(0, len(turn.steps), STEPS_A_SHEET)
        ]
        self._columns: tuple[int, list[Column]] = (-1, [])

    @property
    def step_count(self) -> int:
        return sum(sheet.stop - sheet.start for sheet in self.sheets)

    def outline(self) -> dict[str, Any]:
        """What the player needs before it has any sheet."""
        passes = self.trace.turns[0].steps[0].passes
        names = ("background", "surface", "highlight", "line", "text", "muted", "faint", "accent")
        return {
            "sheets": self.sheets,
            "rows": self.rows,
            "directions": [each.direction for each in passes],
            "quantities": len(passes[0].activations),
            "pooled": len(passes[0].pooled),
            "legend": self._svg(gates_legend(self.theme), "Colour scales"),
            "theme": self.theme.name,
            "colours": {name: getattr(self.theme, name) for name in names},
        }

    def packed(self, index: int) -> str:
        """A sheet as gzipped JSON in base64, which is safe anywhere in a page."""
        data = gzip.compress(msgspec.json.encode(self.sheet(index)), compresslevel=6, mtime=0)
        return base64.b64encode(data).decode()

    def sheet(self, index: int) -> dict[str, Any]:
        sheet = self.sheets[index]
        turn, traced = self.trace.dialog.turns[sheet.turn], self.trace.turns[sheet.turn]
        placed = place(self._columns_on(sheet))
        graph = stack([cnet_drawing(placed, self.theme), readout_drawing(traced, placed, [], self.theme)])
        return {
            "prompt": shortened(turn.system_text, _LONGEST_QUOTE),
            "transcript": shortened(turn.transcript or "", _LONGEST_QUOTE),
            "tokens": self._svg(tokens_drawing(traced, self.theme), "The system's tokens"),
            "graph": self._svg(graph, f"The cnet of turn {sheet.turn + 1}, and the pooled states"),
            "frames": [self._frame(sheet.turn, step) for step in range(sheet.start, sheet.stop)],
        }

    def _frame(self, turn: int, index: int) -> dict[str, Any]:
        traced = self.trace.turns[turn]
        step = traced.steps[index]
        width = max((352 if self.large else 460) / len(step.passes[0].activations), _NARROWEST_STRIP)
        gates = [
            gates_drawing(step, self.theme, direction=direction, strip_width=width, most=self.rows)
            for direction in (each.direction for each in step.passes)
        ]
        heading, bars = self._beliefs(turn, traced, index)
        return {
            "system": step.part is Part.SYSTEM,
            "caption": _caption(step),
            "gates": [self._svg(each, "Gates and states of this step") for each in gates],
            "heading": heading,
            "beliefs": self._svg(bars, "Beliefs"),
        }

    def _beliefs(self, turn: int, traced: TurnTrace, index: int) -> tuple[str, Drawing]:
        if index == len(traced.steps) - 1:
            heading, beliefs = f"Beliefs after turn {turn + 1}", traced.beliefs
        else:
            # A bidirectional model's read-outs only sample a very long turn.
            latest = traced.readout[
                max(bisect_right(traced.readout, index, key=lambda each: each.step) - 1, 0)
            ]
            heading = "If the turn ended here" if latest.step == index else "At the last sampled step"
            beliefs = latest.beliefs
        return heading, self._bars(beliefs, traced.beliefs)

    def _bars(self, beliefs: Beliefs, final: Beliefs) -> Drawing:
        """What there is no room for is chosen by the turn's `final` beliefs, so that rows stay put."""
        valued = [slot for slot in final.goals if final.top(slot) != NONE]
        slots = list(dict.fromkeys([*valued, *final.goals]))[: max(_MOST_SLOTS, len(valued))]
        if not self.large:
            return beliefs_drawing(beliefs, self.theme, rows=4, slots=slots)
        groups = [beliefs_drawing(beliefs, self.theme, width=200, rows=2, slots=slots, requests=False)]
        if asked := {
            slot: belief for slot, belief in beliefs.requests.items() if belief >= _FAINTEST_REQUEST
        }:
            as_slot = Beliefs({"requested": asked}, {})
            groups.append(beliefs_drawing(as_slot, self.theme, width=200, rows=2))
        return stack(groups, gap=7)

    def _columns_on(self, sheet: Sheet) -> Sequence[Column]:
        """While only the system's tokens are read, the start of the cnet waits below them."""
        if self._columns[0] != sheet.turn:
            read = (each for each in columns_of(self.trace, sheet.turn) if each.step is not None)
            self._columns = (sheet.turn, [_strongest(each, self.rows) for each in read])
        columns = self._columns[1]
        tokens = len(self.trace.turns[sheet.turn].steps) - len(columns)
        start, stop = max(sheet.start - tokens, 0), sheet.stop - tokens
        return columns[start : stop if stop > 0 else STEPS_A_SHEET]

    def _svg(self, drawing: Drawing, label: str) -> str:
        return without_controls(drawing.svg(self.theme, label))


def _strongest(column: Column, most: int) -> Column:
    return replace(column, arcs=column.arcs[:most], hidden=column.hidden + len(column.arcs[most:]))


def _caption(step: StepTrace) -> str:
    count, word = len(step.hypotheses), word_label(step.hypotheses[0].word)
    if step.part is Part.SYSTEM:
        return f"The system’s token “{word}” is certain, so the cell runs once."
    if step.source is None:
        return "Nothing was heard, so the cell reads ε, the empty word."
    if count == 1:
        return f"“{word}” has no rival, so its state is the pooled state."
    by_score = all(isclose(each.weight, each.score, abs_tol=1e-5) for each in step.hypotheses)
    pooling = "pooled by score" if by_score else "averaged, ignoring scores"
    return f"The cell runs once for each of {count:,} hypotheses, and the states are {pooling}."
