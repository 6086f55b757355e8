"""Each example must still make its point, whenever the weights are retrained."""

import pytest

from demo.workspace.resources import examples, shared_model
from tracker.dialog import edits

EXAMPLES = {dialog.id: dialog for dialog in examples()}


def final_beliefs(dialog, model="cnet-gru"):
    return shared_model(model).track(dialog)[-1]


def is_right(dialog, model="cnet-gru"):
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


@pytest.mark.parametrize("title", ["A changed goal", "“Don’t care”", "A confirmation", "A request"])
def test_the_tracker_gets_these_right(title):
    assert is_right(EXAMPLES[title])


def test_only_the_cnet_model_finds_the_second_best_word():
    dialog = EXAMPLES["The right word is second best"]
    assert is_right(dialog)
    assert not is_right(dialog, "1best-gru")
    assert final_beliefs(rescored(dialog, "italian", 0.9)).top("food") == "italian"


def test_the_suggested_edits_have_their_effect():
    assert final_beliefs(rescored(EXAMPLES["A request"], "address", 0)).requests["addr"] < 0.5
    confirmed = EXAMPLES["A confirmation"]
    beliefs = [
        final_beliefs(each).goals["food"]["spanish"] for each in (rescored(confirmed, "no", 1), confirmed)
    ]
    assert beliefs[0] < beliefs[1] - 0.2


def test_the_mistake_is_the_one_described():
    assert final_beliefs(EXAMPLES["One it gets wrong"]).top("food") == "chinese"
