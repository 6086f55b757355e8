from functools import cache

import numpy as np
import pytest

from tests.made_up import SMALL, random_model
from tracker.model import load_model, shipped_models
from tracker.model.config import CellKind, NetworkConfig, Pooling

CONFIGS = {
    "gru": NetworkConfig(**SMALL),
    "gru-average": NetworkConfig(pooling=Pooling.AVERAGE, **SMALL),
    "lstm": NetworkConfig(CellKind.LSTM, **SMALL),
    "lstm-average": NetworkConfig(CellKind.LSTM, pooling=Pooling.AVERAGE, **SMALL),
    "bigru": NetworkConfig(bidirectional=True, **SMALL),
    "bilstm": NetworkConfig(CellKind.LSTM, bidirectional=True, **SMALL),
    "bigru-match": NetworkConfig(bidirectional=True, value_match=True, score_power=0.6, **SMALL),
}
SHIPPED_SINGLES = [name for name in shipped_models() if name != "ensemble"]


_shipped = cache(load_model)


def model_named(name):
    return random_model(CONFIGS[name]) if name in CONFIGS else _shipped(name)


every_model = pytest.mark.parametrize("name", [*CONFIGS, *shipped_models()])
every_single_model = pytest.mark.parametrize("name", [*CONFIGS, *SHIPPED_SINGLES])


def flat(beliefs):
    """[turn, output]"""
    return np.array(
        [[p for values in (*each.goals.values(), each.requests) for p in values.values()] for each in beliefs]
    )
