"""Turning a plain pass into a trace. Steps and read-outs are built when first asked for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import torch
from torch import Tensor

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.model.batch import Batch, Codes
from tracker.model.network import Carry
from tracker.model.plain import PlainPass, TurnPass
from tracker.model.tokens import CleanTurn, hypothesis_count
from tracker.progress import watched
from tracker.trace import (
    Direction,
    Floats,
    Layers,
    Part,
    PassTrace,
    Quantity,
    Readout,
    StepTrace,
    Trace,
    TracedHypothesis,
    TurnTrace,
)

# A hypothesis's gates take 2 KB. Past this many, which is more than any DSTC2 call has, they are made again
# from the pooled states when they are read, and only the latest are kept.
KEPT_HYPOTHESES = 10_000
# Rerunning every prefix costs the square of a turn's length, so long turns are sampled.
MOST_RERUN_PREFIXES = 120
_MOST_RERUN_HYPOTHESES = 200_000
_MOST_ALTERED_STEPS = 5_000


class Recording:
    """Each member's pass over a dialog, with the gates of the one that is shown."""

    def __init__(self, passes: Sequence[PlainPass], member: int, turns: Sequence[CleanTurn]) -> None:
        size = hypothesis_count(turns)
        self.passes, self.member, self.cleaned = list(passes), member, turns
        self.passes[member] = self.shown = replace(passes[member], keeps_gates=size <= KEPT_HYPOTHESES)
        with torch.inference_mode():
            self.runs = [list(each.dialog(turns)) for each in watched(self.passes, "Tracking")]
        self.turns = self.runs[member]
        self._remade: dict[tuple[int, Direction, int], list[Floats]] = {}
        self._remade_size = 0

    def outputs(self, turn: int) -> Tensor:
        """[member, output]"""
        return self.shown.network.probabilities(torch.cat([run[turn].logits for run in self.runs]))

    def computed(self, turn: int, direction: Direction, position: int) -> list[Floats]:
        """The cell's quantities, each [hypothesis, unit]."""
        done = self.turns[turn]
        pooled, kept = done.courses[direction]
        if kept:
            return list(map(_fixed, kept[position]))
        if (made := self._remade.get((turn, direction, position))) is None:
            if self._remade_size > KEPT_HYPOTHESES:
                self._remade, self._remade_size = {}, 0
            previous = tuple(each[None, position + (direction is Direction.BACKWARD)] for each in pooled)
            with torch.inference_mode():
                _, (again,) = replace(self.shown, keeps_gates=True).read(
                    direction, [done.steps[position]], previous
                )
            made = list(map(_fixed, again))
            self._remade[turn, direction, position] = made
            self._remade_size += len(made[0])
        return made

    def steps(self, turn: int) -> tuple[StepTrace, ...]:
        done, changes, known = self.turns[turn], self.shown.changes, self.shown.vocabulary
        going = (self._going(turn, direction) for direction in done.courses)
        return tuple(
            StepTrace(
                Part.SYSTEM if step.position < done.middle else Part.USER,
                cleaned.source,
                cleaned.filled,
                tuple(
                    TracedHypothesis(each.word, each.score, weight, each.arcs, each.word in known)
                    for each, weight in zip(step.hypotheses, changes.weights(step), strict=True)
                ),
                tuple(passes),
                changes.inexact(step),
            )
            for step, cleaned, *passes in zip(done.steps, self.cleaned[turn].steps, *going, strict=True)
        )

    @torch.inference_mode()
    def layers(self, turn: int) -> Layers:
        done, shown = self.turns[turn], self.shown
        embedded = [shown.network.embedding(torch.tensor(shown.ids([step]))) for step in done.steps]
        x = tuple(_fixed(shown.network.dense(each).relu()) for each in embedded)
        after = (_fixed(each[0]) for each in (done.s, done.u, done.c, done.logits))
        return Layers(tuple(map(_fixed, embedded)), x, *after)

    @torch.inference_mode()
    def readout(self, turn: int) -> tuple[Readout, ...]:
        steps, network = self.turns[turn].steps, self.shown.network
        count = len(steps)
        if reruns := [each for each in self.passes if each.network.config.bidirectional]:
            most = _MOST_RERUN_HYPOTHESES // sum(len(step.hypotheses) for step in steps)
            if any(each.changes.alters for each in reruns):
                most = min(most, _MOST_ALTERED_STEPS // len(steps))
            count = min(count, MOST_RERUN_PREFIXES, max(2, most // len(reruns)))
        ends = np.unique(np.linspace(len(steps), 1, count).round().astype(np.int64)).tolist()
        outputs = [
            network.probabilities(_logits_if_ended(each, run[turn], self.cleaned[turn], ends))
            for each, run in zip(self.passes, self.runs, strict=True)
        ]
        rows = torch.stack(outputs).mean(0).tolist()
        return tuple(
            Readout(end - 1, network.ontology.beliefs(row)) for end, row in zip(ends, rows, strict=True)
        )

    def _going(self, turn: int, direction: Direction) -> Iterator[PassTrace]:
        done, network, back = self.turns[turn], self.shown.network, direction is Direction.BACKWARD
        spec, pooled = network.cells[direction].spec, list(map(_fixed, done.courses[direction].pooled))
        for at in range(len(done.steps)):
            yield PassTrace(
                direction,
                spec,
                _Lazy(spec.carried, partial(_rows, pooled, at + back)),
                _Lazy(spec.quantities, partial(self.computed, turn, direction, at)),
                _Lazy(spec.carried, partial(_rows, pooled, at + 1 - back)),
                network.lenses[direction],
                pooled[-1][done.middle] if (at >= done.middle) != back else None,
            )


@dataclass(frozen=True, eq=False, repr=False)
class RecordedTrace(Trace):
    """A trace with the pass behind it, which an explanation can use instead of running its own."""

    recording: Recording = field(repr=False)


def trace_of(dialog: Dialog, cleaning: Cleaning, recording: Recording) -> RecordedTrace:
    name, turns = recording.shown.network.ontology.beliefs, []
    for index, turn in enumerate(dialog.turns):
        outputs = recording.outputs(index)
        mean = name(outputs.mean(0).tolist())
        members = tuple(map(name, outputs.tolist())) if len(outputs) > 1 else (mean,)
        makers = (
            partial(recording.steps, index),
            partial(recording.readout, index),
            partial(recording.layers, index),
        )
        turns.append(TurnTrace(mean, members, turn.cnet, cleaning, *makers))
    return RecordedTrace(dialog, cleaning, recording.member, tuple(turns), recording)


def _logits_if_ended(plain: PlainPass, done: TurnPass, turn: CleanTurn, ends: list[int]) -> Tensor:
    """[end, output]. Going forward the states are known already. A backward pass has to run again."""
    if not plain.network.config.bidirectional:
        states = done.courses[Direction.FORWARD].pooled[-1]
        s, u = states[[min(end, done.middle) for end in ends]], states[ends]
        return plain.classify(s, u, done.steps, done.middle, ends, done.before)[1]
    prefixes = [CleanTurn(turn.system[:end], turn.user[: max(0, end - done.middle)]) for end in ends]
    if plain.changes.alters:
        return torch.cat([plain.turn(done.steps[0].turn, each, done.before).logits for each in prefixes])
    batch = Batch([Codes.of([each], plain.vocabulary) for each in prefixes])
    logits: Tensor = plain.network(batch, Carry.joined([done.before] * len(ends))).logits
    return logits


def _fixed(tensor: Tensor) -> Floats:
    values: Floats = tensor.numpy(force=True)
    values.flags.writeable = False
    return values


def _rows(arrays: Sequence[Floats], row: int) -> list[Floats]:
    return [each[row] for each in arrays]


@dataclass(slots=True, eq=False)
class _Lazy(Mapping[Quantity, Floats]):
    quantities: tuple[Quantity, ...]
    make: Callable[[], Sequence[Floats]]

    def __getitem__(self, quantity: Quantity) -> Floats:
        if quantity not in self.quantities:
            raise KeyError(quantity)
        return self.make()[self.quantities.index(quantity)]

    def __iter__(self) -> Iterator[Quantity]:
        return iter(self.quantities)

    def __len__(self) -> int:
        return len(self.quantities)

    def __repr__(self) -> str:
        return repr(dict(self))
