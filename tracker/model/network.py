"""One network's weights, and the pass of `plain.py` packed for many dialogs at once.

x_i    = ReLU(W e(word_i) + b)             for each hypothesis
h_t    = Σ_i w_i · cell(x_i, h_{t−1})      for each step, through the whole dialog
c_j    = W_s s_j + W_u u_j + b             s and u: the states that end turn j's system part and user part
logits = V c_j + b                         a softmax for each goal slot, and a sigmoid for each request
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tracker.beliefs import Ontology
from tracker.model.batch import Batch
from tracker.model.cells import MODULES, Cell, Tensors
from tracker.model.config import NetworkConfig
from tracker.model.encoder import Heard, Sweep, sweep
from tracker.model.matching import ValueMatch
from tracker.model.packing import Packing
from tracker.model.vocabulary import Vocabulary
from tracker.trace import Direction, Lens


class Carry(NamedTuple):
    """All that a turn hands to the next, with one row a dialog."""

    state: Tensors
    match_memory: Tensor | None

    @classmethod
    def joined(cls, dialogs: Sequence["Carry"]) -> "Carry":
        memories = [each.match_memory for each in dialogs if each.match_memory is not None]
        state = tuple(map(torch.cat, zip(*(each.state for each in dialogs), strict=True)))
        return cls(state, torch.cat(memories) if memories else None)


class Run(NamedTuple):
    forward: Sweep  # its sequences are dialogs
    backward: Sweep | None  # its sequences are turns
    logits: Tensor  # [turn, output]


class Network(nn.Module):
    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary, ontology: Ontology) -> None:
        super().__init__()
        self.config, self.ontology = config, ontology
        self.embedding = nn.Embedding(len(vocabulary), config.embedding)
        self.dense = nn.Linear(config.embedding, config.dense)
        self.forward_cell = MODULES[config.cell](config.dense, config.state)
        self.backward_cell = (
            MODULES[config.cell](config.dense, config.state) if config.bidirectional else None
        )
        part_size = config.state * (2 if config.bidirectional else 1)
        self.combine = nn.Linear(2 * part_size, config.combination)  # W_s, W_u, b
        self.classify = nn.Linear(config.combination, ontology.value_count + len(ontology.requests))
        self.match = ValueMatch(config.combination, vocabulary, ontology) if config.value_match else None
        self.word_dropout, self.state_dropout = nn.Dropout(0.2), nn.Dropout(0.3)
        nn.init.normal_(self.embedding.weight, std=0.3)

    def forward(self, batch: Batch, start: Carry | None = None) -> Run:
        heard = self._hear(batch)
        dialogs = Packing(batch.first_steps, batch.step_counts)
        forward = sweep(self.forward_cell, heard, dialogs, start.state if start else None)
        s, u, backward = self._part_states(heard, forward)
        combined = self.combine(self.state_dropout(torch.cat((s, u), 1)))  # [turn, combination]
        memory = None
        if self.match is not None:
            memory = self.match.remember(
                heard, self.match.gates_for(combined), start.match_memory if start else None
            )
        return Run(forward, backward, self.logits(combined, memory))

    @property
    def cells(self) -> dict[Direction, Cell]:
        cells = zip(Direction, (self.forward_cell, self.backward_cell), strict=True)
        return {way: cell for way, cell in cells if cell}

    def at_rest(self) -> Carry:
        """What a dialog starts from."""
        state = tuple(torch.zeros(1, self.config.state) for _ in self.forward_cell.spec.carried)
        return Carry(state, None if self.match is None else torch.zeros(1, self.ontology.value_count))

    def logits(self, combined: Tensor, match_memory: Tensor | None) -> Tensor:
        logits: Tensor = self.classify(combined)
        if match_memory is None:
            return logits
        return logits + nn.functional.pad(match_memory, (0, len(self.ontology.requests)))

    def probabilities(self, logits: Tensor) -> Tensor:
        goals = (logits[:, span].softmax(1) for span in self.ontology.spans.values())
        return torch.cat((*goals, logits[:, self.ontology.value_count :].sigmoid()), 1)

    @cached_property
    def lenses(self) -> dict[Direction, Lens]:
        """The last two layers, folded into one for each direction. They are kept, so ask after training."""
        directions = list(self.cells)
        weights = (self.classify.weight @ self.combine.weight).numpy(force=True)  # [output, s and u]
        by_part = weights.reshape(len(weights), 2, len(directions), -1)  # [output, part, direction, unit]
        bias = self.classify(self.combine.bias).numpy(force=True)
        lenses = {}
        for index, direction in enumerate(directions):
            others = [f"the {other} pass" for other in directions if other is not direction]
            others += ["value matching"] * self.config.value_match
            through_s, through_u = (by_part[:, part, index].copy() for part in (0, 1))
            lenses[direction] = Lens(self.ontology, through_s, through_u, bias, tuple(others))
        return lenses

    def _hear(self, batch: Batch) -> Heard:
        """x depends on the word alone, so it is computed once for each distinct word."""
        words, x_rows = np.unique(batch.words, return_inverse=True)
        embedded = self.embedding(torch.as_tensor(words, device=self.embedding.weight.device))
        x = self.word_dropout(self.dense(embedded).relu())  # [distinct word, dense]
        return Heard(batch, x, x_rows, batch.pooling_weights(self.config))

    def _part_states(self, heard: Heard, forward: Sweep) -> tuple[Tensor, Tensor, Sweep | None]:
        """s and u, each [turn, direction × unit]."""
        spans = heard.batch.turns
        first = heard.batch.first_steps[spans.dialog]
        s = forward.state_after(spans.dialog, spans.middle - first)
        u = forward.state_after(spans.dialog, spans.end - first)
        if self.backward_cell is None:
            return s, u, None

        reversed_spans = Packing(spans.end - 1, spans.end - spans.start, stride=-1)
        backward = sweep(self.backward_cell, heard, reversed_spans, None)
        every = np.arange(len(spans.end))
        s_back = backward.state_after(every, spans.end - spans.start)
        u_back = backward.state_after(every, spans.end - spans.middle)
        return torch.cat((s, s_back), 1), torch.cat((u, u_back), 1), backward
