"""An optional addition to the goal logits: evidence from words that spell a value, with shared weights.

    m_j = keep(c_j) ⊙ m_{j−1} + Σ_kind gain_kind(c_j) ⊙ evidence_kind

Keep and gains have one entry a slot, so a rare value gains from what common values taught. Evidence is a sum
over hypotheses, so each still has an exact share of the logit.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tracker.beliefs import DONTCARE, NONE, Ontology
from tracker.dialog.words import spoken_words
from tracker.model.batch import Spans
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

    def gained(self, heard: Heard, spans: Spans, gates: MatchGates) -> Tensor:
        """What each span adds to the memory: [span, value]."""
        batch = heard.batch
        hits = np.flatnonzero(self._spells_a_value[batch.words])
        start, middle, end = (np.searchsorted(hits, batch.step_borders[steps]) for steps in spans[1:])
        spelling, weights = self.spelling[batch.words[hits]], heard.weights[hits, None]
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
        gained = self.gained(heard, batch.turns, gates)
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
