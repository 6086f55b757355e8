import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.model.models import every_model, model_named
from tests.model.strategies import dialogs
from tracker import Cnet, Dialog, InputError, Turn, explain
from tracker.dialog import EPSILON, Act
from tracker.dialog.edits import with_cnet
from tracker.explanation import explain_trace, reruns
from tracker.trace import Part

LUNCH = Dialog(
    "lunch",
    (
        Turn(Cnet.from_scores([{"thai": 0.6, "italian": 0.4}, {"food": 1}]), (Act("welcomemsg"),)),
        Turn(Cnet.from_scores([{"north": 0.7}]), (Act("reqmore"), Act("repeat"))),
    ),
)


def belief(model, dialog, value, turn=-1):
    return model.track(dialog)[turn].goals["food"][value]


def without(dialog, which):
    """Written from the definition: delete the hypothesis, renormalise its step, and drop an emptied step."""
    cnet = dialog.turns[which.turn].cnet
    steps, hypotheses = cnet.scores(), cnet.steps[which.step].hypotheses
    missing = max(0.0, 1 - sum(each.score for each in hypotheses))
    rest = {each.word: each.score for each in hypotheses if each.id not in which.arcs}
    total = sum(rest.values()) + (0 if which.word == EPSILON else missing)
    steps[which.step : which.step + 1] = (
        [{word: score / total for word, score in rest.items()}] if rest else []
    )
    return with_cnet(dialog, which.turn, Cnet.from_scores(steps))


@every_model
@settings(max_examples=10)
@given(dialogs, st.sampled_from(["food", "area", "phone"]), st.booleans())
def test_bias_and_contributions_sum_to_the_logit(name, dialog, slot, margin):
    model = model_named(name)
    member = len(model.members) - 1
    found = explain(model, dialog, slot, margin=margin, removals=False, member=member)
    assert found.bias + sum(each.contribution for each in found.hypotheses) == pytest.approx(
        found.logit, abs=1e-3
    )

    beliefs = model.trace(dialog).turns[-1].member_beliefs[member]
    if slot == "phone":
        yes = 1 / (1 + np.exp(-found.logit if found.value == "yes" else found.logit))
        assert yes == pytest.approx(beliefs.requests["phone"], abs=1e-5)
    else:
        logs = {value: np.log(p) for value, p in beliefs.goals[slot].items()}
        other = logs[found.against] if margin else np.mean(list(logs.values()))
        assert found.logit == pytest.approx(logs[found.value] - other, abs=1e-3)


@every_model
@settings(max_examples=6)
@given(dialogs)
def test_each_removal_effect_equals_a_separate_run(name, dialog):
    model = model_named(name)
    found = explain(model, dialog, "food")
    heard = [each for each in found.hypotheses if each.step is not None]
    expected = [belief(model, without(dialog, each), found.value) - found.belief for each in heard]
    assert [each.removal_effect for each in heard] == pytest.approx(expected, abs=1e-4)


@every_model
def test_a_whole_dialogs_trace_explains_an_earlier_turn_alike(name):
    model, longer = model_named(name), Dialog("longer", LUNCH.turns * 2)
    found = explain_trace(model, model.trace(longer), "food", "thai", 1).hypotheses
    expected = explain(model, LUNCH, "food", "thai").hypotheses
    assert np.allclose(
        *([(e.contribution, e.removal_effect) for e in each] for each in (found, expected)), atol=1e-4
    )


def test_removing_a_system_token_equals_leaving_out_its_act():
    model = model_named("bigru-match")
    found = explain(model, LUNCH, "food", "thai")
    (repeat,) = (each for each in found.hypotheses if each.word == "repeat()")
    shorter = Dialog("shorter", (LUNCH.turns[0], Turn(LUNCH.turns[1].cnet, (Act("reqmore"),))))
    assert (repeat.part, repeat.step, repeat.turn, repeat.position) == (Part.SYSTEM, None, 1, 1)
    assert repeat.removal_effect == pytest.approx(belief(model, shorter, "thai") - found.belief, abs=1e-5)


def test_the_word_that_names_a_value_contributes_most():
    found = explain(model_named("cnet-gru"), LUNCH, "FOOD", "Thai", turn=0)
    assert max(found.hypotheses, key=lambda each: each.contribution).word == "thai"
    assert {each.turn for each in found.hypotheses} == {0}


def test_past_the_budget_the_largest_contributions_get_removal_effects(monkeypatch):
    monkeypatch.setattr(reruns, "BUDGET", 3 * 8)  # A rerun of the first turn reads 4 hypotheses in 3 steps.
    found = explain(model_named("gru"), LUNCH, "food", turn=0)
    ranked = sorted(found.hypotheses, key=lambda each: -abs(each.contribution))
    assert [each.removal_effect is not None for each in ranked] == [True] * 3 + [False]


def test_steps_count_against_the_budget_as_hypotheses_do(monkeypatch):
    def removals(steps, rivals):
        cnet = Cnet.from_scores([{f"w{index}": 1 / rivals for index in range(rivals)}] * steps)
        found = explain(model_named("gru"), Dialog("", (Turn(cnet),)), "food")
        return sum(each.removal_effect is not None for each in found.hypotheses)

    monkeypatch.setattr(reruns, "BUDGET", 4000)
    assert (removals(steps=200, rivals=1), removals(steps=2, rivals=100)) == (9, 19)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"slot": "drink"}, "no slot 'drink'; the model has food, area, request"),
        ({"slot": "food", "value": "pizza"}, "food has no value 'pizza'"),
        ({"slot": "food", "turn": 2}, "no turn 3: dialog 'lunch' has 2"),
        ({"slot": "food", "member": 1}, "no member 2"),
    ],
)
def test_a_bad_question_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        explain(model_named("gru"), LUNCH, **arguments)


def test_a_turn_that_is_counted_from_the_end_is_named_as_it_was_given():
    with pytest.raises(InputError, match="there is no turn -3"):
        explain(model_named("gru"), LUNCH, "food", turn=-3)
