"""The forward pass as the paper gives it: one dialog, a step at a time. The cells are in `cells.py`.

Every trace and every intervention runs through this. `Network.forward` gives the same numbers for many
dialogs at once, for training and corpora.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from tracker.model.cells import Cell, Tensors
from tracker.model.changes import Changes, Step
from tracker.model.network import Carry, Network
from tracker.model.tokens import CleanTurn
from tracker.model.vocabulary import Vocabulary
from tracker.progress import watched
from tracker.trace import Direction


class Course(NamedTuple):
    """One direction's way through a turn. Row t of `pooled` lies between steps t − 1 and t."""

    pooled: Tensors  # for each carried quantity, [step + 1, unit]
    computed: list[Tensors]  # for each step, the cell's quantities, if they were kept


class TurnPass(NamedTuple):
    steps: list[Step]
    middle: int  # where the user's part starts
    courses: dict[Direction, Course]
    s: Tensor
    u: Tensor
    c: Tensor
    logits: Tensor  # [1, output]
    before: Carry
    after: Carry


@dataclass(frozen=True, eq=False)
class PlainPass:
    network: Network
    vocabulary: Vocabulary
    changes: Changes
    keeps_gates: bool = False

    def dialog(
        self, turns: Sequence[CleanTurn], first: int = 0, carry: Carry | None = None
    ) -> Iterator[TurnPass]:
        """A dialog is one long sequence. `first` and `carry` go on from the middle of one."""
        carry = carry or self.network.at_rest()
        for index, turn in enumerate(watched(turns, "Tracking"), first):
            yield (done := self.turn(index, turn, carry))
            carry = done.after

    def turn(self, index: int, turn: CleanTurn, before: Carry) -> TurnPass:
        steps = [Step(index, position, step.hypotheses) for position, step in enumerate(turn.steps)]
        middle = len(turn.system)

        # s and u are the states that end the system's part and the user's.
        courses = {Direction.FORWARD: self.read(Direction.FORWARD, steps, before.state)}
        forward = courses[Direction.FORWARD].pooled
        s, u = forward[-1][None, middle], forward[-1][None, -1]
        if self.network.config.bidirectional:
            # The backward pass covers this turn alone: a tracker must never see a later one.
            courses[Direction.BACKWARD] = self.read(Direction.BACKWARD, steps, self.network.at_rest().state)
            backward = courses[Direction.BACKWARD].pooled[-1]
            s, u = torch.cat((s, backward[None, 0]), 1), torch.cat((u, backward[None, middle]), 1)

        c, logits, memory = self.classify(s, u, steps, middle, [len(steps)], before)
        after = Carry(tuple(each[-1:] for each in forward), memory)
        return TurnPass(steps, middle, courses, s, u, c, logits, before, after)

    def read(self, direction: Direction, steps: Sequence[Step], state: Tensors) -> Course:
        order = slice(None, None, 1 if direction is Direction.FORWARD else -1)
        states, kept = [state], []
        cell, steps = self.network.cells[direction], steps[order]
        for step, wx in zip(watched(steps, "Tracking"), self.inputs(cell, steps), strict=True):
            # h_i = cell(x_i, h_{t−1}): every hypothesis of the step starts from the same state.
            computed = cell(wx, state, hold=self.changes.holder(direction, step))
            state = tuple(self.pool(each, step) for each in computed[-len(state) :])
            state = self.changes.patched(direction, step, state)
            states.append(state)
            if self.keeps_gates:
                kept.append(computed)
        return Course(tuple(map(torch.cat, zip(*states[order], strict=True))), kept[order])

    def inputs(self, cell: Cell, steps: Sequence[Step]) -> Iterator[Tensors]:
        """For each step, the cell's W x_i + b. It depends on the word alone, so is computed once a word."""
        words, rows = torch.tensor(self.ids(steps)).unique(return_inverse=True)
        x = self.network.dense(self.network.embedding(words)).relu()  # x_i = ReLU(W e(word_i) + b)
        terms = cell.input_terms(x)
        for own in rows.split([len(step.hypotheses) for step in steps]):
            yield tuple(each.index_select(0, own) for each in terms)

    def pool(self, states: Tensor, step: Step) -> Tensor:
        """h_t = Σ_i w_i h_i, with the scores as weights, or 1/k for an average."""
        if not self.changes.is_mean:
            return self.changes.pool(states, step)
        return states if len(states) == 1 else torch.tensor([self.changes.weights(step)]) @ states

    def classify(
        self, s: Tensor, u: Tensor, steps: Sequence[Step], middle: int, ends: Sequence[int], before: Carry
    ) -> tuple[Tensor, Tensor, Tensor | None]:
        """c, the logits and the memory of value matching, with a row for each of the turn's `ends`."""
        network, memory = self.network, None
        c = network.combine(torch.cat((s, u), 1))  # c = W_s s + W_u u + b
        if network.match is not None:  # This goes beyond the paper.
            weights = [self.changes.weights(step) for step in steps]
            memory = network.match.after(before.match_memory, c, self.ids(steps), weights, middle, ends)
        return c, network.logits(c, memory), memory  # logits = V c + b

    def ids(self, steps: Sequence[Step]) -> list[int]:
        return self.vocabulary.ids(each.word for step in steps for each in step.hypotheses)
