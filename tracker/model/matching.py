"""An optional addition to the goal logits: evidence from words that spell a value, with shared weights.

    m_j = keep(c_j) ⊙ m_{j−1} + Σ_kind gain_kind(c_j) ⊙ evidence_kind

Keep and gains have one entry a slot, so a rare value gains from what common values taught. Evidence is a sum
over hypotheses, so each still has an exact share of the logit.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tracker.beliefs import DONTCARE, NONE, Ontology
from tracker.dialog.words import spoken_words
from tracker.model.batch import Ints, borders
from tracker.model.encoder import Heard
from tracker.model.packing import Packing
from tracker.model.vocabulary import Vocabulary
from tracker.trace import Floats

# Each kind of evidence: whether it is the user's, and the power of the pooling weight that it sums.
EVIDENCE_KINDS = ((False, 1.0), (True, 1.0), (True, 0.3))


class MatchGates(NamedTuple):
    keep: Tensor  # [turn, value]
    gains: Tensor  # [turn, kind, value]


class ValueMatch(nn.Module):
    def __init__(self, size: int, vocabulary: Vocabulary, ontology: Ontology) -> None:
        super().__init__()
        self.gates = nn.Linear(size, (1 + len(EVIDENCE_KINDS)) * len(ontology.goals))
        nn.init.constant_(self.gates.bias, 1.0)
        self.spelling = _spelling(vocabulary, ontology)  # [word, value]
        self._spells_a_value = np.asarray(self.spelling.any(1))
        self._slot_of_value = np.repeat(
            np.arange(len(ontology.goals)), list(map(len, ontology.goals.values()))
        )

    def gates_for(self, combined: Tensor) -> MatchGates:
        by_slot = self.gates(combined).unflatten(1, (1 + len(EVIDENCE_KINDS), -1))
        by_value = by_slot.index_select(2, torch.as_tensor(self._slot_of_value, device=combined.device))
        return MatchGates(by_value[:, 0].sigmoid(), by_value[:, 1:])

    def after(
        self,
        memory: Tensor | None,
        combined: Tensor,
        words: Sequence[int],
        weights: Sequence[Sequence[float]],
        middle: int,
        ends: Sequence[int],
    ) -> Tensor:
        """The memory if one turn ended after each of these numbers of steps. `weights` are each step's."""
        gates, end = self.gates_for(combined), np.array(ends)
        edges = borders(np.array(list(map(len, weights))))
        spans = (np.zeros_like(end), edges[np.minimum(middle, end)], edges[end])
        gained = self._gained(np.array(words), np.concatenate(weights, dtype=np.float32), spans, gates)
        return gained if memory is None else gates.keep * memory + gained

    def _gained(self, words: Ints, weights: Floats, spans: Iterable[Ints], gates: MatchGates) -> Tensor:
        """[span, value]: what each adds. `spans` has the hypotheses at their starts, middles and ends."""
        hits = np.flatnonzero(self._spells_a_value[words])
        start, middle, end = (np.searchsorted(hits, each) for each in spans)
        spelling, weights = self.spelling[words[hits]], weights[hits, None]
        totals = np.zeros((len(hits) + 1, self.spelling.shape[1]))
        evidence = []
        for from_user, power in EVIDENCE_KINDS:
            np.cumsum(spelling * weights**power, axis=0, dtype=np.float64, out=totals[1:])
            evidence.append(totals[end] - totals[middle] if from_user else totals[middle] - totals[start])
        return (gates.gains * torch.from_numpy(np.stack(evidence, 1)).to(gates.gains)).sum(1)

    def remember(self, heard: Heard, gates: MatchGates, start: Tensor | None) -> Tensor:
        """The memory after each turn of the batch: [turn, value]."""
        batch, device = heard.batch, gates.keep.device
        packing = Packing(batch.first_turns, batch.turn_counts)
        turns, running = torch.as_tensor(packing.items, device=device), packing.running.tolist()
        gained = self._gained(
            batch.words, heard.weights, batch.step_borders[np.array(batch.turns[1:])], gates
        )
        memory = gained.new_zeros(running[0], 1) if start is None else start[packing.sequences.tolist()]
        memories = []
        for keep, new in zip(gates.keep[turns].split(running), gained[turns].split(running), strict=True):
            memory = torch.addcmul(new, keep, memory[: len(keep)])
            memories.append(memory)
        return torch.cat(memories)[turns.argsort()]


def _spelling(vocabulary: Vocabulary, ontology: Ontology) -> Floats:
    """Each word's share of each value's name."""
    shares = np.zeros((len(vocabulary), ontology.value_count), np.float32)
    for column, value in enumerate(value for values in ontology.goals.values() for value in values):
        words = [word for word in spoken_words(value) if word in vocabulary]
        if words and value not in (NONE, DONTCARE):
            shares[vocabulary.ids(words), column] = 1 / len(words)
    return shares
