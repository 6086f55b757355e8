"""A long dialog is run in blocks, and its gates are made when read. Neither may change a number."""

import pickle

import pytest
from numpy.testing import assert_allclose

from tests.model.models import flat, model_named
from tracker import Cnet, Dialog, Quantity, Turn, explain
from tracker.model import encoder, tracing

STEPS = [{"thai": 0.5, "italian": 0.3, "north": 0.2}, {"food": 1.0}, {"north": 0.6}]
DIALOG = Dialog("long", tuple(Turn(Cnet.from_scores(STEPS * n), "request(food)") for n in (3, 1, 0, 4)))


def every_array(trace):
    passes = (each for turn in trace.turns for step in turn.steps for each in step.passes)
    kinds = (kind for each in passes for kind in (each.previous, each.activations, each.pooled))
    return [values for kind in kinds for values in kind.values()]


@pytest.mark.parametrize("name", ["gru", "bilstm", "bigru-match"])
def test_small_blocks_give_the_same_trace_and_explanation(name, monkeypatch):
    model = model_named(name)
    whole, explained = model.trace(DIALOG), explain(model, DIALOG, "food")
    expected = every_array(whole)
    monkeypatch.setattr(encoder, "_BLOCK_HYPOTHESES", 4)
    monkeypatch.setattr(tracing, "KEPT_HYPOTHESES", 0)
    assert_allclose(flat(model.track(DIALOG)), flat(whole.beliefs), atol=1e-6)

    cut = model.trace(DIALOG)
    assert_allclose(flat(cut.beliefs), flat(whole.beliefs), atol=1e-6)
    for found, wanted in zip(every_array(cut), expected, strict=True):
        assert_allclose(found, wanted, atol=1e-6)
    terms = [each.contribution for each in explain(model, DIALOG, "food").hypotheses]
    assert_allclose(terms, [each.contribution for each in explained.hypotheses], atol=1e-5)


def test_a_long_dialogs_gates_are_made_only_for_what_is_read_and_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(tracing, "KEPT_HYPOTHESES", 1)
    model, made = model_named("cnet-gru"), []
    firsts = [turn.steps[0].passes[0].activations for turn in model.trace(DIALOG).turns]
    with model.members[0].forward_cell.register_forward_hook(lambda *call: made.append(call)):
        firsts[1][Quantity.UPDATE], firsts[1][Quantity.RESET]
        assert len(made) == 1
        for turn in (0, 2, 1):
            firsts[turn][Quantity.UPDATE]
        assert len(made) == 4


def test_a_trace_can_go_to_another_process():
    trace = model_named("lstm").trace(DIALOG)
    expected = every_array(trace)
    for found, wanted in zip(every_array(pickle.loads(pickle.dumps(trace))), expected, strict=True):
        assert_allclose(found, wanted, atol=1e-6)
