import pytest

from tracker.dialog import Cnet, Turn
from tracker.dialog.acts import parse_acts
from tracker.dialog.cleaning import Cleaning
from tracker.model.tokens import act_tokens, clean_turn


@pytest.mark.parametrize(
    ("acts", "tokens"),
    [
        ("request(food)", "request() food:"),
        ("REQUEST(Food)", "request() food:"),
        ("canthelp(food=Modern European)", "canthelp() food: modern european"),
        ("offer(name=the golden spoon)", "offer() name:"),
        ("inform(count=12) inform(food=thai)", "inform() food: thai"),
        ("request(area) impl-conf(food=thai)", "impl-conf() food: thai request() area:"),
    ],
)
def test_act_tokens(acts, tokens):
    assert act_tokens(parse_acts(acts), ("food", "area"), Cleaning()) == tokens.split()


def test_a_listed_act_is_left_out_only_if_it_names_a_goal_slot():
    acts = parse_acts(
        "offer(name=x) Inform(Food=thai) inform(phone=1) inform(addr=y, area=east) select(food=thai)"
    )
    tokens = act_tokens(acts, ("food", "area"), Cleaning(unread_acts=("inform", "offer")))
    assert " ".join(tokens) == "offer() name: inform() phone: select() food: thai"


@pytest.mark.parametrize(
    ("text", "reads_words", "tokens"),
    [
        ("Which film, then?", True, "system: which film then user:"),
        ("Which film, then?", False, "request() film:"),
        ("", True, "request() film:"),
    ],
)
def test_the_systems_words_take_the_place_of_its_acts(text, reads_words, tokens):
    turn = clean_turn(Turn(Cnet(), "request(film)", text), (), Cleaning(system_words=reads_words))
    assert [step.hypotheses[0].word for step in turn.system] == tokens.split()
