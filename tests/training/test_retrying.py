"""Which generated dialogs come back."""

import numpy as np
import torch

from tracker.beliefs import Ontology
from tracker.model.batch import Codes
from tracker.training.examples import Example
from tracker.training.retrying import Retries

ONTOLOGY = Ontology.of({"food": ["thai"]}, ())
NONE, THAI = 0, 2


def example(*goals, rivals=1):
    steps = len(goals)
    codes = Codes(
        np.zeros(steps * rivals), np.ones(steps * rivals), np.full(steps, rivals), np.tile([0, 1], steps)
    )
    return Example(codes, np.array(goals)[:, None], np.zeros((steps, 0)))


def places_of_retries(retries, batch, wrong, rounds):
    """In the last of these batches, for a network that never believes anything."""
    for _ in range(rounds):
        mixed = retries.mixed(batch)
        assert len(mixed) == len(batch)
        retries.note(mixed, torch.zeros(sum(len(each.goals) for each in mixed), 3), ONTOLOGY)
    changed = [index for index, each in enumerate(mixed) if each is not batch[index]]
    assert all(mixed[index] is wrong for index in changed)
    return changed


def test_a_wrong_generated_dialog_comes_back_up_to_the_share():
    real, wrong, uncertain = example(THAI), example(NONE, THAI, NONE), example(THAI, rivals=2)
    batch = [real, wrong, uncertain, *(example(NONE, NONE) for _ in range(6))]
    assert places_of_retries(Retries(8, 0.25, "0"), batch, wrong, 10) == []
    assert places_of_retries(Retries(8, 0.25, "0"), batch, wrong, 30) == [8]
    assert places_of_retries(Retries(8, 0.25, "0"), batch, wrong, 200) == [7, 8]
    assert places_of_retries(Retries(8, 0.0, "0"), batch, wrong, 200) == []
