"""A stand-in model whose beliefs are dictated, so that each expected figure can be worked out on paper."""

import numpy as np
import pytest

from tests.made_up import random_model
from tracker.corpora.dstc2.corpus import Corpus
from tracker.model import Model
from tracker.model.config import NetworkConfig

CONFIG = {"embedding": 8, "dense": 8, "state": 8, "combination": 8}


@pytest.fixture
def model():
    """Untrained. It tracks food (thai, italian, modern european) and area (north)."""
    return random_model(NetworkConfig(**CONFIG))


@pytest.fixture
def dictated(model):
    """Makes a model from each turn's food and its belief. It is always sure that there is no area."""

    def dictated(*turns):
        outputs = np.zeros((len(turns), model.ontology.value_count + 1), np.float32)
        outputs[:, model.ontology.spans["area"].start] = 1
        for row, (food, belief) in zip(outputs, turns, strict=True):
            row[model.ontology.goals["food"].index(food)] = belief

        class Dictated(Model):
            def probabilities(self, dialogs):
                return (outputs for _ in dialogs)

        return Dictated(
            "dictated", model.members, model.vocabulary, model.ontology, model.cleaning, model.info
        )

    return dictated


@pytest.fixture(scope="session")
def corpus(dstc2_dir):
    return Corpus(dstc2_dir)
