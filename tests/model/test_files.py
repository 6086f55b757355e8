import dataclasses
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import safetensors.torch
import torch
from numpy.testing import assert_allclose

from tests.made_up import coffee_dialogs, tiny_model
from tests.model.models import flat
from tracker import InputError, load_model, parse
from tracker.dialog.cleaning import Cleaning
from tracker.model.files import model_from_bytes, model_to_bytes
from tracker.model.vocabulary import Vocabulary

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_saved_model_tracks_as_it_did():
    model, dialog = tiny_model(), coffee_dialogs()[0]
    loaded = model_from_bytes(model_to_bytes(model), "mine.safetensors")
    assert (loaded.name, loaded.ontology, loaded.info) == ("mine", model.ontology, model.info)
    assert_allclose(flat(loaded.track(dialog)), flat(model.track(dialog)), atol=5e-3)


def test_a_version_1_file_opens_whole():
    """The fixture is an ensemble of a GRU and a matching BiLSTM, trained on the made-up coffee orders."""
    model = load_model(FIXTURES / "version-1.safetensors")
    expected = json.loads((FIXTURES / "version-1.beliefs.json").read_text())
    assert [each.config.label for each in model.members] == ["cnet-GRU", "cnet-BiLSTM"]
    assert_allclose(flat(model.track(coffee_dialogs()[0])), expected, atol=1e-5)


def test_a_version_2_file_reads_the_systems_words_whatever_cleaning_is_asked_for():
    """The fixture is a tiny untrained GRU."""
    model = load_model(FIXTURES / "version-2.safetensors")
    expected = json.loads((FIXTURES / "version-2.beliefs.json").read_text())
    beliefs = model.track(parse("prompt: Thai food?\nuser: north"), cleaning=Cleaning())
    assert_allclose(np.ravel(flat(beliefs)), expected, atol=1e-5)
    assert beliefs != model.track(parse("prompt: Italian food?\nuser: north"), cleaning=Cleaning())


def test_a_version_3_file_leaves_its_acts_unread_whatever_cleaning_is_asked_for():
    """The fixture is that of version 2, set to read acts, apart from `inform`."""
    model = load_model(FIXTURES / "version-3.safetensors")
    expected = json.loads((FIXTURES / "version-3.beliefs.json").read_text())
    dialog = parse("system: request(area) inform(food=thai)\nuser: north")
    assert_allclose(np.ravel(flat(model.track(dialog, cleaning=Cleaning()))), expected, atol=1e-5)
    assert model.track(dialog) == model.track(parse("system: request(area)\nuser: north"))
    assert [act.name for act in model.unread_acts(dialog.turns[0])] == ["inform"]


def flipped_bit(data):
    return data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]


def with_other_vocabulary(data):
    return model_to_bytes(dataclasses.replace(tiny_model(), vocabulary=Vocabulary(["tea"])))


def with_nan(data):
    model = model_from_bytes(data, "copy")
    model.members[0].dense.bias[0] = float("nan")
    return model_to_bytes(model)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a safetensors file"),
        (lambda data: data[:-100], "cut off"),
        (lambda data: pickle.dumps({"weights": [1.0]}), "not a safetensors file"),
        (lambda data: safetensors.torch.save({"weight": torch.ones(2)}), "some other model"),
        (lambda data: data.replace(b'"version":"3"', b'"version":"7"'), "needs a newer cnet-tracker"),
        (lambda data: data.replace(b"latte", b"mocha"), "damaged"),
        (flipped_bit, "damaged"),
        (with_other_vocabulary, "do not fit"),
        (with_nan, "not a number"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(damage, cause):
    with pytest.raises(InputError, match=f"^bad.safetensors: .*{cause}"):
        model_from_bytes(damage(model_to_bytes(tiny_model())), "bad.safetensors")


def test_an_unknown_name_lists_the_shipped_models():
    with pytest.raises(InputError, match=r"cnet-grue: there is no such file.*cnet-gru, "):
        load_model("cnet-grue")
