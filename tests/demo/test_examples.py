"""Each example must still make its point, whenever the weights are retrained."""

import pytest
from msgspec.structs import replace

from demo.workspace.resources import examples, shared_model
from tracker.dialog import edits
from tracker.dialog.acts import parse_acts
from tracker.dialog.words import spoken_words
from tracker.model.catalog import DEFAULT_MODEL, one_best_twins

EXAMPLES = {dialog.id: dialog for dialog in examples()}


def final_beliefs(dialog, model=DEFAULT_MODEL):
    return shared_model(model).track(dialog)[-1]


def is_right(dialog, model=DEFAULT_MODEL):
    beliefs, turn = final_beliefs(dialog, model), dialog.turns[-1]
    goals = {slot: beliefs.top(slot) for slot in beliefs.goals if beliefs.top(slot) != "none"}
    requests = {slot for slot, belief in beliefs.requests.items() if belief > 0.5}
    return goals == dict(turn.goals) and requests == set(turn.requests or ())


def rescored(dialog, word, score):
    cnet = dialog.turns[-1].cnet
    arc = next(each.id for step in cnet.steps for each in step.hypotheses if each.word == word)
    return edits.with_cnet(dialog, len(dialog.turns) - 1, edits.set_score(cnet, arc, score))


def test_each_says_how_it_was_made():
    assert all(
        "written for this demo" in each.source or "synthetic" in each.source.lower() for each in examples()
    )


@pytest.mark.parametrize(
    "title", ["A changed goal", "“Don’t care”", "A confirmation", "A request", "Spoken lunch order"]
)
def test_the_tracker_gets_these_right(title):
    assert is_right(EXAMPLES[title])


@pytest.mark.parametrize("chosen", [DEFAULT_MODEL, "cnet-gru"])
@pytest.mark.parametrize(
    "title",
    ["The right word is second best", "The talk’s dialog", "Spoken, and the cnet’s best path is wrong"],
)
def test_only_the_cnet_model_finds_the_second_best_word(title, chosen):
    dialog, (cnet_model, one_best) = EXAMPLES[title], one_best_twins(chosen)
    assert is_right(dialog, cnet_model)
    assert not is_right(dialog, one_best)
    assert all(
        shared_model(one_best).knows(word)
        for word in spoken_words(" ".join(dialog.turns[-1].cnet.best_path()))
    )


def test_the_suggested_edits_have_their_effect():
    opening, unfussy = EXAMPLES["The right word is second best"], EXAMPLES["“Don’t care”"]
    assert final_beliefs(rescored(opening, "italian", 0.9)).top("food") == "italian"
    asked = edits.with_turn(unfussy, 1, replace(unfussy.turns[1], acts=parse_acts("request(pricerange)")))
    assert [final_beliefs(asked).top(slot) for slot in ("area", "pricerange")] == ["none", "dontcare"]
    requests = final_beliefs(rescored(EXAMPLES["A request"], "area", 0.95)).requests
    assert {slot for slot, belief in requests.items() if belief > 0.5} == {"area", "phone"}
    confirmed = EXAMPLES["A confirmation"]
    beliefs = [
        final_beliefs(each).goals["food"]["spanish"] for each in (rescored(confirmed, "no", 1), confirmed)
    ]
    assert beliefs[0] < beliefs[1] - 0.2


def test_the_mistake_is_the_one_described():
    assert final_beliefs(EXAMPLES["One it gets wrong"]).top("food") == "french"
    assert is_right(rescored(EXAMPLES["One it gets wrong"], "french", 0.05))
