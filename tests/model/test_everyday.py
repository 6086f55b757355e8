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
        ("Greek please, we ate Thai on Monday", {"food": "greek"}),
        ("we want Thai, my friend is French", {"food": "thai"}),
        ("the Chinese place was awful", {}),
        ("my car is German", {}),
        ("book me a flight to Paris", {}),
        ("Turkish food, I had enough Italian in Rome", {"food": "turkish"}),
        ("nothing too pricey", {"pricerange": "moderate"}),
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


@pytest.mark.parametrize(("name", "floor"), [("sentences", 0.95), ("mentions", 0.8), ("dialogs", 0.8)])
def test_the_held_out_sets(name, floor):
    assert {kind: share for kind, share in accuracies(MODEL, name, "first").items() if share < floor} == {}


def test_a_venues_description_sets_no_goal():
    offer = "system: offer(name=the hatch) inform(area=centre, pricerange=cheap)"
    dialog = parse(f"user: indian food\n{offer}\nuser: what is the phone number")
    assert goals_of(MODEL.track(dialog)[-1]) == {"food": "indian"}


def test_a_change_of_one_slot_and_small_talk_leave_the_rest():
    said = ("indian food", "not that, french instead", "Nothing too expensive, mid range")
    assert goals(*said, "No idea where that is") == {"food": "french", "pricerange": "moderate"}


def test_a_word_that_stands_for_nothing_gives_no_goal():
    assert len(stray_goals(MODEL)) <= 0.01 * len(nameless_words(MODEL))
    assert "coffee" in stray_goals(load_model("cnet-gru"))


@pytest.mark.parametrize(
    ("sentence", "wrongly"),
    [
        ("Thai food, I read about it in a French magazine", {"food": "french"}),
        ("I got back from Rome on Sunday and fancy Thai", {"food": "thai", "pricerange": "expensive"}),
        ("I don't dislike Thai", {}),
        ("I'd like moqueca", {}),
        ("chineeze food", {}),
        ("under ten pounds", {}),
    ],
)
def test_the_failures_that_the_model_card_lists(sentence, wrongly):
    assert goals(sentence) == wrongly


@pytest.mark.parametrize("answer", ["uh huh", "no problem"])
def test_the_missed_agreements_that_the_model_card_lists(answer):
    dialog = parse(f"user: thai food\nsystem: expl-conf(food=greek)\nuser: {answer}")
    assert MODEL.track(dialog)[-1].top("food") == "thai"


@pytest.mark.parametrize(("answer", "food"), [("yes", "spanish"), ("no", "none"), ("no, french", "french")])
def test_the_answer_to_a_confirmation(answer, food):
    dialog = parse(f"user: (french .5 | spanish .5) food\nsystem: expl-conf(food=spanish)\nuser: {answer}")
    assert MODEL.track(dialog)[-1].top("food") == food
