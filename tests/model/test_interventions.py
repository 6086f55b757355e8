import json

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from msgspec.structs import replace
from numpy.testing import assert_allclose

import tracker
from tests.model.models import every_model, flat, model_named
from tests.model.strategies import dialogs
from tracker import Hold, InputError, Patch, Pool, Quantity
from tracker.analysis import Collection, index_steps, state_change
from tracker.dialog.edits import set_score
from tracker.model.files import model_to_bytes
from tracker.model.interventions import as_data, from_data
from tracker.trace import Direction

SAID = tracker.parse("user: i want a cheap chinese restaurant in the south")
RIVALS = tracker.parse(
    "system: request(food)\nuser: (thai .6 | italian .4) food\nsystem: reqmore()\nuser: (north .7 | thai .3)"
)
SHUT = Hold(Quantity.UPDATE, 1.0, units="food", word="chinese")


def close(found, wanted):
    assert_allclose(found, wanted, atol=1e-5)


@every_model
@settings(max_examples=5)
@given(dialogs)
def test_the_packed_pass_equals_the_plain_one(name, dialog):
    model = model_named(name)
    close(flat(model.track(dialog)), flat(model.trace(dialog).beliefs))


@pytest.mark.parametrize("name", ["cnet-gru", tracker.model.DEFAULT_MODEL])
def test_shutting_the_food_units_at_a_word_removes_that_belief_alone(name):
    model = model_named(name)
    (shut,) = model.intervene(SHUT).track(SAID)
    assert shut.goals["food"]["chinese"] < 0.1
    assert (shut.top("area"), shut.top("pricerange")) == ("south", "cheap")
    assert model.track(SAID)[0].top("food") == "chinese"


@pytest.mark.parametrize("name", ["gru", "bilstm"])
def test_a_hold_reaches_just_what_it_names(name):
    model = model_named(name)
    for quantity in model.members[0].forward_cell.spec.quantities:
        trace = model.intervene(Hold(quantity, 0.25, [1, 3], "Thai", turn=1, step=range(5))).trace(RIVALS)
        held = {
            (number, step.hypotheses[row].word, unit, traced.direction)
            for number, turn in enumerate(trace.turns)
            for step in turn.steps
            for traced in step.passes
            for row, unit in np.argwhere(traced.activations[quantity] == 0.25).tolist()
        }
        assert held == {(1, "thai", unit, way) for unit in (1, 3) for way in model.members[0].cells}
        assert not np.allclose(flat(trace.beliefs)[1], flat(model.track(RIVALS))[1], atol=1e-7, rtol=0)


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ("weighted", lambda states: 0.6 * states[0] + 0.4 * states[1]),
        ("average", lambda states: states.mean(0)),
        ("max", lambda states: states.max(0)),
        ("best", lambda states: states[0]),
        (lambda states, scores: states[scores.argmin()], lambda states: states[1]),
    ],
)
@pytest.mark.parametrize("name", ["gru-average", "lstm"])
def test_each_pooling_gives_its_equation(name, how, expected):
    traced = model_named(name).intervene(Pool("max"), Pool(how)).trace(RIVALS).turns[0].steps[2].passes[0]
    for quantity, pooled in traced.pooled.items():
        close(pooled, expected(traced.activations[quantity]))


def test_a_patch_carries_one_slot_over_from_another_dialog():
    model = model_named("cnet-gru")
    other = model.trace(tracker.parse("user: i want a dear italian restaurant in the north")).turns[0]
    last = len(other.steps) - 1
    patch = Patch(other.steps[last].passes[0].pooled_state, turn=0, step=last, units="food")
    (beliefs,) = model.intervene(patch).track(SAID)
    assert (beliefs.top("food"), beliefs.top("area")) == ("italian", "south")


@pytest.mark.parametrize("name", ["gru", "bilstm", "bigru-match"])
def test_explanations_read_outs_and_neighbours_follow_an_intervention(name):
    model = model_named(name)
    gate = model.members[0].forward_cell.spec.writer
    altered = model.intervene(Hold(gate, 0.1, word="thai", turn=1), Pool("average"))
    found = tracker.explain(altered, RIVALS, "food")
    close(found.bias + sum(each.contribution for each in found.hypotheses), found.logit)
    close(found.belief, max(altered.track(RIVALS)[-1].goals["food"].values()))

    first, second = RIVALS.turns
    arc = second.cnet.steps[0].hypotheses[0].id
    edited = replace(RIVALS, turns=(first, replace(second, cnet=set_score(second.cnet, arc, 0.0))))
    curve = tracker.score_curve(altered, RIVALS, "food", 1, arc, points=2)
    close(
        [each[0] for each in curve.beliefs.values()], list(altered.track(edited)[-1].goals["food"].values())
    )

    turn = altered.trace(RIVALS).turns[1]
    close(flat([turn.readout[-1].beliefs]), flat([turn.beliefs]))
    for direction in model.members[0].cells:
        index = index_steps(altered, Collection.of([SAID, RIVALS]), direction=direction)
        (nearest,) = index.nearest(state_change(turn.steps[1], direction), 1)
        assert nearest[:3] == (1, 1, 1) and nearest.distance < 0.01


@pytest.mark.parametrize("change", [Pool("max"), Pool(lambda states, _: states[0]), Patch([0.0] * 128, 0, 1)])
def test_an_explanation_that_is_no_longer_exact_says_so(change):
    altered = model_named("cnet-gru").intervene(change)
    with pytest.raises(InputError, match="not a sum of contributions"):
        tracker.explain(altered, RIVALS, "food")
    assert altered.trace(RIVALS).turns[0].steps[1].inexact


def test_an_ensemble_holds_each_gate_in_the_members_that_have_it():
    altered = model_named("ensemble").intervene(SHUT, Hold(Quantity.INPUT, 0, "food", "chinese"))
    for member in range(len(altered.members)):
        traced = altered.trace(SAID, member=member).turns[0].steps[-5].passes[0]
        assert (traced.opening == 0).sum() > 5


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Hold(Quantity.UPDATE, 2), "update gate cannot be 2"),
        (lambda: Hold("door", 1), "no quantity 'door'"),
        (lambda: Hold(Quantity.FORGET, 1), "cnet-gru has no such"),
        (lambda: Hold(Quantity.UPDATE, 1, direction=Direction.BACKWARD), "cnet-gru has no such"),
        (lambda: Hold(Quantity.UPDATE, 1, units="drink"), "no 'drink' units; there are area"),
        (lambda: Hold(Quantity.UPDATE, 1, units=[128]), "no unit 128"),
        (lambda: Hold(Quantity.UPDATE, 1, step=-1), "counts from 0"),
        (lambda: Pool("median"), "no pooling 'median'"),
        (lambda: Pool(lambda states, scores: states), r"turn 1, step 3: .* gave shape \(2, 128\)"),
        (lambda: Patch([0.0], 0, 0), "1 units, not 128"),
        (lambda: Patch(np.zeros((2, 128)), 0, 0), "a number for each unit"),
        (lambda: "max", "expected a Hold, Pool or Patch"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises(InputError, match=message):
        model_named("cnet-gru").intervene(make()).track(RIVALS)


def test_named_interventions_are_data_and_no_model_file_drops_them():
    changes = (SHUT, Pool("best"), Patch(np.ones(128), 0, 1, units=np.arange(3)))
    assert from_data(json.loads(json.dumps(as_data(changes)))) == changes
    assert as_data([Pool(max)]) is None
    with pytest.raises(InputError, match="no pooling"):
        from_data([{"do": "pool", "how": "os.system"}])
    with pytest.raises(InputError, match="holds no interventions"):
        model_to_bytes(model_named("cnet-gru").intervene(SHUT))


def test_a_forward_hook_fires_and_stays_with_its_own_model():
    hooked, calls = tracker.load_model("cnet-gru"), []

    def forget(cell, inputs, quantities):
        calls.append(len(quantities))
        return (*quantities[:-1], torch.zeros_like(quantities[-1]))

    with hooked.members[0].forward_cell.register_forward_hook(forget):
        trace, tracked = hooked.trace(SAID), hooked.track(SAID)
        assert tracker.load_model("cnet-gru").track(SAID)[0].top("food") == "chinese"
    assert calls == [4] * 2 * len(trace.turns[0].steps)
    assert tracked[0].top("food") != "chinese"
    assert not trace.turns[0].steps[3].passes[0].states.any()


def test_a_traces_arrays_are_read_only():
    turn = model_named("bilstm").trace(RIVALS).turns[0]
    traced = turn.steps[-1].passes[0]
    arrays = [
        *traced.previous.values(),
        *traced.activations.values(),
        *traced.pooled.values(),
        traced.settled,
    ]
    arrays += [
        traced.lens.bearings,
        traced.lens.through_s,
        turn.layers.x[0],
        turn.layers.s,
        turn.layers.logits,
    ]
    assert not any(each.flags.writeable for each in arrays)


def test_a_mask_is_not_taken_for_the_units_0_and_1():
    with pytest.raises(InputError, match="not a mask"):
        Hold("update", 1.0, units=[False, False, True])
