import pytest

import tracker
from tests.model.models import model_named
from tracker.explanation import unit_openers, unit_terms
from tracker.trace import Direction


@pytest.mark.parametrize("name", ["gru", "bilstm"])
def test_the_units_terms_and_the_bias_add_up_to_the_logit(name):
    model, dialog = (
        model_named(name),
        tracker.parse("system: request(food)\nuser: (thai .6 | italian .4) food"),
    )
    turn, found = model.trace(dialog).turns[0], tracker.explain(model, dialog, "food", "thai", removals=False)
    terms = sum(unit_terms(turn, "food", "thai", each.direction).sum() for each in turn.steps[0].passes)
    assert terms + found.bias == pytest.approx(found.logit, abs=1e-4)


@pytest.mark.parametrize(("name", "direction"), [("gru", Direction.FORWARD), ("bilstm", Direction.BACKWARD)])
def test_a_word_opens_a_unit_as_far_as_it_would_in_that_step(name, direction):
    model = model_named(name)
    said, tried = (
        model.trace(tracker.parse(f"north {word} food")).turns[0].steps[-2].going(direction)
        for word in ("thai", "italian")
    )
    openers = unit_openers(model, said, 3)
    assert len(openers) == len(model.vocabulary)
    assert openers[0].opening == max(each.opening for each in openers)
    (italian,) = (each for each in openers if each.word == "italian")
    assert italian[1:] == pytest.approx((tried.opening[0, 3], tried.candidate_states[0, 3]), abs=1e-5)
