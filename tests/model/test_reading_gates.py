"""Writes, unit groups and read-outs, against their definitions and against what the network then does."""

import numpy as np
import pytest
from hypothesis import given, settings
from msgspec.structs import replace
from numpy.testing import assert_allclose

from tests.model.models import every_model, flat, model_named
from tests.model.own_slots import rates
from tests.model.strategies import dialogs
from tracker import Cnet, Dialog, Quantity, Turn
from tracker.beliefs import Ontology
from tracker.dialog import WELCOME
from tracker.model import shipped_models
from tracker.trace import Direction, Lens


def said(*steps):
    return Dialog("said", (Turn(Cnet.from_scores(steps), WELCOME),))


def every_output(traced, states):
    logits, lens = traced.logits(states), traced.lens
    return np.concatenate([lens.probabilities(logits, slot) for slot in lens.slots], -1)


def test_the_writes_of_a_sentence_are_the_measured_ones():
    words = "i want a cheap chinese restaurant in the south"
    steps = model_named("cnet-gru").trace(said(*({word: 1} for word in words.split()))).turns[0].steps
    writes = {step.hypotheses[0].word: step.writes()[:3] for step in steps}
    assert steps[0].passes[0].lens.slots == ("area", "food", "pricerange", "requests")
    assert_allclose(writes["chinese"], [0.29, 0.90, 0.24], atol=0.006)
    assert_allclose(writes["restaurant"], [0.12, 0.05, 0.15], atol=0.006)


@pytest.mark.parametrize("name", [each for each in shipped_models() if each.startswith("cnet-")])
def test_a_value_writes_to_its_own_slot_and_its_belief_depends_on_those_gates_alone(name):
    found = rates(model_named(name))
    assert min(found.own_goal, found.goes, found.stays) >= 0.95


@every_model
def test_every_unit_is_in_one_group(name):
    for member in model_named(name).members:
        for lens in member.lenses.values():
            assert sorted(unit for group in lens.groups for unit in group.units) == [
                *range(member.config.state)
            ]
            assert_allclose(lens.bearings.sum(1), 1, atol=1e-5)


def test_slots_may_have_any_name_and_a_slot_that_no_unit_bears_on_is_never_written():
    ontology = Ontology.of({"requests": ["a"], "shared": ["b"]}, ["phone"])
    weights = np.zeros((7, 3), np.float32)
    weights[0, 0] = weights[6, 1] = 1
    lens = Lens(ontology, weights, weights, np.zeros(7, np.float32), ())
    assert lens.groups == (("requests", 0, (0,)), ("(requests)", 2, (1,)), ("(shared)", None, (2,)))
    assert lens.by_slot(np.ones(3, np.float32)).tolist() == [1, 0, 1]


@every_model
@settings(max_examples=5)
@given(dialogs)
def test_the_pooled_logits_are_the_weighted_mean_of_the_hypotheses(name, dialog):
    for step in (step for turn in model_named(name).trace(dialog).turns for step in turn.steps):
        for traced in step.passes:
            each = traced.logits(traced.activations[Quantity.STATE])
            assert_allclose(step.weights @ each, traced.logits(traced.pooled_state), atol=1e-4)


@pytest.mark.parametrize("name", ["gru", "lstm", "cnet-gru"])
@settings(max_examples=5)
@given(dialogs)
def test_a_plain_networks_pooled_state_reads_as_its_beliefs(name, dialog):
    for turn in model_named(name).trace(dialog).turns:
        for step, readout in zip(turn.steps, turn.readout, strict=True):
            (traced,) = step.passes
            assert traced.lens.others == ()
            assert_allclose(every_output(traced, traced.pooled_state), flat([readout.beliefs])[0], atol=1e-5)


@pytest.mark.parametrize("name", ["gru", "lstm", "cnet-gru"])
def test_a_hypothesis_reads_as_the_belief_had_it_been_certain(name):
    model, rivals = model_named(name), {"thai": 0.6, "italian": 0.4}
    (traced,) = model.trace(said({"food": 1}, rivals)).turns[0].steps[-1].passes
    certain = [model.track(said({"food": 1}, {word: 1}))[0] for word in rivals]
    assert_allclose(every_output(traced, traced.activations[Quantity.STATE]), flat(certain), atol=1e-5)
    assert [value for value, _ in traced.reads(traced.activations[Quantity.STATE], "food")] == [
        each.top("food") for each in certain
    ]


@pytest.mark.parametrize("name", ["bigru", "bilstm"])
def test_the_two_directions_read_outs_add_up_to_the_logits(name):
    dialog = said({"thai": 0.6, "italian": 0.4}, {"food": 1})
    turn = model_named(name).trace(replace(dialog, turns=dialog.turns * 2)).turns[1]
    forward, backward = turn.steps[-1].going(Direction.FORWARD), turn.steps[0].going(Direction.BACKWARD)
    assert (forward.lens.others, backward.lens.others) == (("the backward pass",), ("the forward pass",))
    both = forward.logits(forward.pooled_state) + backward.logits(backward.pooled_state) - forward.lens.bias
    assert_allclose(both, turn.layers.logits, atol=1e-4)


def test_the_layers_around_the_cell_are_those_of_the_pass():
    model = model_named("bigru")
    dialog = said({"thai": 0.6, "italian": 0.4}, {"food": 1})
    layers = model.trace(replace(dialog, turns=dialog.turns * 2)).turns[1].layers
    weights = {name: each.numpy() for name, each in model.members[0].state_dict().items()}
    embedded = weights["embedding.weight"][model.vocabulary.ids(["thai", "italian"])]
    assert [len(each) for each in layers.x] == [1, 2, 1]
    assert_allclose(layers.embeddings[1], embedded)
    assert_allclose(
        layers.x[1], (embedded @ weights["dense.weight"].T + weights["dense.bias"]).clip(0), atol=1e-5
    )
    combined = weights["combine.weight"] @ np.concatenate((layers.s, layers.u)) + weights["combine.bias"]
    assert_allclose(layers.combined, combined, atol=1e-5)
