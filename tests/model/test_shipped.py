"""What the shipped weights must do, whatever they score."""

from itertools import pairwise

import pytest

from tracker import Cnet, Dialog, Turn, load_model
from tracker.dialog import WELCOME
from tracker.model.catalog import DEFAULT_MODEL, DESCRIPTIONS, weights_path

WEIGHTED = ["cnet-gru-everyday", "cnet-gru", "cnet-lstm", "cnet-bigru", "cnet-bilstm", "ensemble"]


def said(cnet):
    return Dialog("said", (Turn(cnet, WELCOME),))


def test_the_weights_are_small():
    sizes = {name: weights_path(name).stat().st_size for name in DESCRIPTIONS}
    assert max(sizes[name] for name in ("cnet-gru", "cnet-gru-average", "1best-gru")) <= 2_000_000
    assert sizes[DEFAULT_MODEL] <= 1_500_000  # It travels inside a web page.
    assert sum(sizes.values()) < 25_000_000


@pytest.mark.parametrize("name", DESCRIPTIONS)
@pytest.mark.parametrize("sentence", ["I want {} food", "I'm looking for a restaurant that serves {} food."])
@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
def test_each_food_in_a_plain_sentence_becomes_the_top_belief(name, sentence, case):
    model = load_model(name)
    foods = model.ontology.goals["food"][2:]
    tracked = model.track_many(said(Cnet.from_text(case(sentence.format(food)))) for food in foods)
    assert len(foods) == 91
    assert tuple(beliefs[0].top("food") for beliefs in tracked) == foods


@pytest.mark.parametrize("name", WEIGHTED)
def test_a_lone_word_with_a_low_score_gives_a_low_belief(name):
    doubtful, sure = (load_model(name).track(said(Cnet.from_scores([{"thai": p}])))[0] for p in (0.1, 1.0))
    assert doubtful.goals["food"]["thai"] < 0.2
    assert sure.goals["food"]["thai"] > 0.8


@pytest.mark.parametrize("name", WEIGHTED)
def test_moving_the_score_moves_the_belief_smoothly_across(name):
    shares = [index / 50 for index in range(51)]
    cnets = (
        Cnet.from_scores([{"i": 1}, {"want": 1}, {"thai": p, "italian": 1 - p}, {"food": 1}]) for p in shares
    )
    foods = [beliefs[0].goals["food"] for beliefs in load_model(name).track_many(map(said, cnets))]
    assert foods[0]["italian"] > 0.8 and foods[-1]["thai"] > 0.8
    assert all(-0.01 < after["thai"] - before["thai"] < 0.15 for before, after in pairwise(foods))
