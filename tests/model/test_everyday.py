"""What the default model makes of typed sentences."""

import pytest

from tests.model.sentences import accuracies, goals_of, nameless_words, stray_goals, typed
from tracker import load_model, parse

MODEL = load_model("cnet-gru-everyday")


def goals(*sentences):
    return goals_of(MODEL.track(typed(*sentences))[-1])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("pizza", {"food": "italian"}),
        ("coffee", {}),
        ("anything but indian", {}),
        ("not expensive", {}),
        ("I'd like sushi", {"food": "japanese"}),
        ("somewhere inexpensive downtown", {"area": "centre", "pricerange": "cheap"}),
        ("I want a moderately-priced restaurant.", {"pricerange": "moderate"}),
        ("Middle-Eastern", {"food": "middle eastern"}),
        ("North-American", {"food": "north american"}),
        ("a gastro-pub", {"food": "gastropub"}),
        ("thai, no wait, korean", {"food": "korean"}),
    ],
)
def test_a_first_turn(sentence, expected):
    assert goals(sentence) == expected


@pytest.mark.parametrize(
    ("slot", "value", "other"),
    [("food", "thai", "greek"), ("area", "north", "east"), ("pricerange", "cheap", "expensive")],
)
def test_a_refusal_clears_the_goal_only_if_it_names_it(slot, value, other):
    assert goals(f"I want {value}", f"not {value}") == {}
    assert goals(f"I want {value}", f"not {other}") == {slot: value}


@pytest.mark.parametrize(
    ("slot", "sentence"), [("area", "a restaurant in the {}"), ("pricerange", "the {} price range")]
)
def test_each_area_and_price_wins_in_a_plain_sentence(slot, sentence):
    values = MODEL.ontology.goals[slot][2:]
    assert [goals(sentence.format(value)) for value in values] == [{slot: value} for value in values]


def test_held_out_sentences():
    floors = {"plain": 0.95, "synonym": 0.8, "negation": 0.85, "nogoal": 0.97}
    assert {kind: share for kind, share in accuracies(MODEL, "first").items() if share < floors[kind]} == {}


def test_a_word_that_stands_for_nothing_gives_no_goal():
    assert len(stray_goals(MODEL)) <= 0.01 * len(nameless_words(MODEL))
    assert "coffee" in stray_goals(load_model("cnet-gru"))


@pytest.mark.parametrize(
    ("sentence", "wrongly"),
    [
        ("we want Thai, my friend is French", {"food": "french"}),
        ("the Chinese place was awful", {"food": "chinese"}),
        ("I don't dislike Thai", {}),
        ("I'd like moqueca", {}),
        ("chineeze food", {}),
        ("under ten pounds", {}),
    ],
)
def test_the_failures_that_the_model_card_lists(sentence, wrongly):
    assert goals(sentence) == wrongly


@pytest.mark.parametrize(("answer", "food"), [("yes", "spanish"), ("no", "none"), ("no, french", "french")])
def test_the_answer_to_a_confirmation(answer, food):
    dialog = parse(f"user: (french .5 | spanish .5) food\nsystem: expl-conf(food=spanish)\nuser: {answer}")
    assert MODEL.track(dialog)[-1].top("food") == food
