"""The loss, and the accuracy by which epochs are compared."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from tracker.beliefs import Ontology
from tracker.model.batch import Batch
from tracker.model.network import Network
from tracker.training.examples import UNLABELLED, Example


def logits_of(network: Network, examples: Sequence[Example]) -> Tensor:
    logits: Tensor = network(Batch([example.codes for example in examples])).logits
    return logits


def loss(logits: Tensor, examples: Sequence[Example], ontology: Ontology) -> Tensor:
    goals = torch.as_tensor(np.concatenate([each.goals for each in examples]), device=logits.device)
    requests = torch.as_tensor(np.concatenate([each.requests for each in examples]), device=logits.device)
    return cross_entropy(logits, goals.unbind(1), requests, ontology)


def cross_entropy(logits: Tensor, goals: Sequence[Tensor], requests: Tensor, ontology: Ontology) -> Tensor:
    """Summed over slots and turns. Each slot's `goals` are the gold values' indices, or else beliefs."""
    total = functional.binary_cross_entropy_with_logits(
        logits[:, ontology.value_count :], requests.clamp(min=0), (requests >= 0).float(), reduction="sum"
    )
    for span, gold in zip(ontology.spans.values(), goals, strict=True):
        total = total + functional.cross_entropy(
            logits[:, span], gold, ignore_index=UNLABELLED, reduction="sum"
        )
    return total


def right_turns(logits: Tensor, examples: Sequence[Example], ontology: Ontology) -> NDArray[np.bool_]:
    top = torch.stack([logits[:, span].argmax(1) for span in ontology.spans.values()], 1)
    gold = np.concatenate([each.goals for each in examples])
    return np.asarray((top.numpy(force=True) == gold).all(1))


@torch.inference_mode()
def joint_accuracy(network: Network, batches: Sequence[Sequence[Example]]) -> float:
    """The share of labelled turns with every goal right."""
    right = total = 0
    for examples in batches:
        right += int(right_turns(logits_of(network, examples), examples, network.ontology).sum())
        total += sum(int((each.goals != UNLABELLED).any(1).sum()) for each in examples)
    return right / max(total, 1)
