import numpy as np
import pytest

from tests.analysis.conftest import CONFIG
from tests.analysis.dialogs import turn
from tests.made_up import random_model
from tracker import Dialog
from tracker.analysis import Collection, index_steps, neighbours, state_change
from tracker.model.config import CellKind, NetworkConfig
from tracker.trace import Direction

DIALOGS = [
    Dialog("a", (turn("(thai 0.6 | italian 0.4) food", system="welcomemsg()"), turn("north"))),
    Dialog("empty", ()),
    Dialog("b", (turn(""), turn("modern european food", system="request(food)"))),
]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(neighbours, "HYPOTHESES_A_BATCH", 4)


@pytest.mark.parametrize("direction", Direction)
def test_distances_are_those_between_the_traces_changes(direction):
    model = random_model(
        NetworkConfig(**CONFIG), NetworkConfig(**CONFIG, cell=CellKind.LSTM, bidirectional=True)
    )
    changes = {
        (index, number, position): state_change(step, direction)
        for index, dialog in enumerate(DIALOGS)
        for number, traced in enumerate(model.trace(dialog, member=1).turns)
        for position, step in enumerate(traced.steps)
    }
    wanted = changes[2, 1, 3]
    found = index_steps(model, Collection.of(DIALOGS), member=1, direction=direction).nearest(wanted, 100)
    assert found[0][:3] == (2, 1, 3)
    assert [each.distance for each in found] == sorted(each.distance for each in found)
    expected = {place: np.linalg.norm(change - wanted) for place, change in changes.items()}
    assert {each[:3]: each.distance for each in found} == pytest.approx(expected, abs=2e-3)


def test_a_collection_too_large_is_indexed_in_part(model, monkeypatch):
    monkeypatch.setattr(neighbours, "MOST_VALUES", 10)
    index = index_steps(model, Collection.of(DIALOGS))
    assert (index.dialogs, len(index.places)) == (1, 4)


def test_nothing_is_near_in_an_empty_collection(model):
    assert index_steps(model, Collection.of([])).nearest(np.zeros(8, np.float32)) == []
