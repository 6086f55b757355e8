"""A trace as sheets of steps, for a browser that does not run the model. js/trace/computed.mjs has the shape.

Sheets are made one at a time, so a long dialog costs only the part of it that is watched.
"""

from bisect import bisect_right
from collections.abc import Callable
from typing import Any

import msgspec
import numpy as np

from tracker.beliefs import Beliefs
from tracker.figures.story import movements
from tracker.live.dialogs import Origins
from tracker.live.models import STEPS_A_SHEET, VALUES_LISTED
from tracker.live.numbers import Packed, as_shades
from tracker.trace import Floats, PassTrace, Readout, Trace

# The strongest hypotheses of a step keep their gates. The rest are only named.
ROWS_A_STEP = 8
# The sheet in view, and the next for playing on.
SHEETS_AT_ONCE = 2
_DIGITS = 5


class Recording:
    """`unedited` is the original's trace, and each turn's index in it."""

    def __init__(
        self,
        trace: Trace,
        unedited: tuple[Trace, Origins] | None = None,
        pack: Callable[[Floats], Packed] = as_shades,
    ) -> None:
        self.trace, self.unedited, self.pack = trace, unedited, pack
        self.sizes = [len(turn.steps) for turn in trace.turns]
        self.starts = [
            (turn, start) for turn, size in enumerate(self.sizes) for start in range(0, size, STEPS_A_SHEET)
        ]

    def data(self, first: tuple[int, int] = (0, 0), count: int | None = None) -> dict[str, Any]:
        """The sheets from the one that has a turn's step on."""
        starts = self.starts[max(bisect_right(self.starts, first) - 1, 0) :][:count]
        return {"sizes": self.sizes, "sheets": {f"{turn} {at}": self._sheet(turn, at) for turn, at in starts}}

    def _sheet(self, turn: int, start: int) -> str:
        traced = self.trace.turns[turn]
        before = _listed(self.trace.turns[turn - 1].beliefs) if turn else None
        if start:
            before = _listed(self._readout(turn, start - 1).beliefs)
        sheet = {
            "start": start,
            "steps": [self._step(turn, step) for step in range(self.sizes[turn])[start:][:STEPS_A_SHEET]],
            "beliefs": _listed(traced.beliefs),
            "before": before,
            "members": list(map(_every, traced.member_beliefs)),
            "baseline": None,
        }
        if self.unedited and (earlier := [at for at in self.unedited[1][: turn + 1] if at is not None]):
            sheet["baseline"] = _every(self.unedited[0].turns[earlier[-1]].beliefs)
        return msgspec.json.encode(sheet).decode()

    def _step(self, turn: int, index: int) -> dict[str, Any]:
        step = self.trace.turns[turn].steps[index]
        arcs = () if step.source is None else self.trace.dialog.turns[turn].cnet.steps[step.source].hypotheses
        places = {arc.id: place for place, arc in enumerate(arcs)}
        strongest = np.argsort([-each.score for each in step.hypotheses], kind="stable")[
            :ROWS_A_STEP
        ].tolist()
        readout = self._readout(turn, index)
        return ({"inexact": step.inexact} if step.inexact else {}) | {
            "part": step.part,
            "source": step.source,
            "hypotheses": [
                {
                    "word": each.word,
                    "score": each.score,
                    "weight": each.weight,
                    "arcs": [places[arc] for arc in each.arcs],
                    "known": each.known,
                }
                for each in step.hypotheses
            ],
            "writes": [_rounded(step.writes(each.direction)) for each in step.passes],
            "passes": [self._pass(each, strongest) for each in step.passes],
            "readout": {"step": readout.step, "beliefs": _listed(readout.beliefs)},
        }

    def _readout(self, turn: int, step: int) -> Readout:
        """A bidirectional model's read-outs only sample a very long turn, so it may be an earlier one."""
        readouts = self.trace.turns[turn].readout
        return readouts[max(bisect_right(readouts, step, key=lambda each: each.step) - 1, 0)]

    def _pass(self, traced: PassTrace, hypotheses: list[int]) -> dict[str, Any]:
        writes, erases = traced.writes, traced.erases
        before, after = _readings(traced, np.stack([traced.previous_state, traced.pooled_state]))
        candidates = _readings(traced, traced.candidate_states[hypotheses])
        states = _readings(traced, traced.states[hypotheses])
        gains = movements(traced, traced.states[hypotheses], traced.previous_state)
        rows = {
            index: {
                "activations": [self.pack(each[index]) for each in traced.activations.values()],
                "writes": _rounded(writes[index]),
                "erases": None if erases is None else _rounded(erases[index]),
                "candidate": candidate,
                "state": state,
                "gains": _rounded(gained),
            }
            for index, candidate, state, gained in zip(hypotheses, candidates, states, gains, strict=True)
        }
        return {
            "previous": list(map(self.pack, traced.previous.values())),
            "pooled": list(map(self.pack, traced.pooled.values())),
            "rows": [rows.get(index) for index in range(len(writes))],
            "before": before,
            "after": after,
        }


def _readings(traced: PassTrace, states: Floats) -> list[list[tuple[str, float]]]:
    logits, lens = traced.logits(states), traced.lens
    by_slot = [lens.leading(logits, slot) for slot in lens.slots]
    return [[(value, round(p, _DIGITS)) for value, p in reading] for reading in zip(*by_slot, strict=True)]


def _listed(beliefs: Beliefs) -> list[list[tuple[str, float]]]:
    slots = [beliefs.ranked(slot)[:VALUES_LISTED] for slot in beliefs.goals] + [
        list(beliefs.requests.items())
    ]
    return [[(value, round(p, _DIGITS)) for value, p in values] for values in slots if values]


def _every(beliefs: Beliefs) -> list[list[float]]:
    slots = (*beliefs.goals.values(), beliefs.requests)
    return [[round(p, _DIGITS + 1) for p in values.values()] for values in slots if values]


def _rounded(values: Floats) -> list[float]:
    return [round(value, _DIGITS) for value in values.tolist()]
