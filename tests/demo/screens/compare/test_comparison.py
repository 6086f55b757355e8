import json
from xml.etree import ElementTree

import pytest

from demo.screens.compare.cards import cards_picture
from demo.screens.compare.comparison import comparison_of, disputed
from demo.screens.compare.page import regions
from demo.workspace.commands import handle
from demo.workspace.contenders import contender, rival_name
from demo.workspace.opening import upload
from tests.demo.conftest import remove_turn
from tests.made_up import coffee_dialogs, tiny_model
from tracker import Beliefs, Cnet, Dialog, Turn
from tracker.figures.selection import Belief
from tracker.figures.theme import DARK


def do(session, action, **fields):
    handle(session, {"do": action, **fields})
    return regions(session)


def titles(session):
    return [side.title for side in comparison_of(session).sides(session)]


def test_what_counts_as_a_disagreement():
    one = Beliefs(
        {"food": {"thai": 0.6, "none": 0.4}, "area": {"north": 1}}, {"phone": 0.6, "addr": 0.1, "x": 1}
    )
    other = Beliefs({"food": {"thai": 0.4, "none": 0.6}, "size": {"big": 1}}, {"phone": 0.4, "addr": 0.45})
    assert disputed(one, other) == {Belief("food", "thai"), Belief("food", "none"), Belief("phone")}
    assert not disputed(one, one)


@pytest.mark.parametrize(
    ("model", "right"), [("cnet-gru", "cnet-gru"), ("1best-gru", "cnet-gru"), ("cnet-lstm", "cnet-lstm")]
)
def test_the_default_is_one_best_against_cnet(session, model, right):
    session.use_model(model)
    assert titles(session) == ["1best-gru", right]
    assert [side.trace.cleaning.best_path_only for side in comparison_of(session).sides(session)] == [
        True,
        False,
    ]


def test_a_model_with_other_slots_is_set_against_its_own_best_path(session):
    session.use_own_model(tiny_model())
    session.show(coffee_dialogs(1)[0])
    assert titles(session) == ["coffee (uploaded), best path only", "coffee (uploaded)"]
    rival = contender(session, rival_name(session))
    assert (rival.model, rival.cleaning.best_path_only) == (tiny_model(), True)
    assert "neither agree nor disagree" in do(session, "compare_model", side=0, value="cnet-gru")["modes"]


def test_saved_predictions_are_a_rival_and_one_that_fails_says_where(session):
    turns = [{"goals": {"food": {"greek": 1.0}}}] * 2
    upload(session, [("theirs.json", json.dumps({"dialogs": [{"id": "lunch", "turns": turns}]}).encode())])
    assert "greek" in regions(session)["card left"] and "do not follow edits" in regions(session)["foot"]
    session.new_dialog()
    assert "no predictions for this dialog" in regions(session)["card left"]
    assert "keywords" in do(session, "compare_model", side=0, value="keywords")["card left"]


def test_each_contender_cleans_as_the_inspector_would(session):
    do(session, "threshold", value=9)
    expected = {name: contender(session, name) for name in session.model_names}
    for name, each in expected.items():
        session.use_model(name)
        assert (session.model, session.cleaning) == (each.model, each.cleaning)


def test_an_edit_is_marked_against_the_original(session):
    assert "Nothing is edited yet" in do(session, "compare_edits", value=True)["modes"]
    shown = do(session, "score", turn=1, arc=1, value="1")
    assert "They disagree on 1 of 2 turns." in shown["modes"]
    assert [each.disputed for each in comparison_of(session).pairs(session)] == [
        set(),
        {Belief("food", "thai"), Belief("food", "italian")},
    ]
    assert "data-turn" in shown["card right"]
    assert "data-turn" not in shown["card left"]


def test_added_and_removed_turns_stay_aligned(session):
    session.add_turn(Turn(Cnet.from_text("north")))
    remove_turn(session, 0)
    session.go_to(1)
    assert "no such turn" in do(session, "compare_edits", value=True)["card left"]
    assert [each[:2] for each in comparison_of(session).pairs(session)] == [(0, None), (1, 0), (None, 1)]


def test_a_belief_colours_both_graphs_and_goes_along_to_the_inspector(session):
    shown = do(session, "compare_belief", slot="food", value="thai")
    assert all('class="contribution"' in shown[card] for card in ("card left", "card right"))
    saved = ElementTree.fromstring(cards_picture(session, DARK).svg(DARK, "both"))
    texts = [each.text for each in saved.iterfind(".//{*}text")]
    assert {"1best-gru, turn 2", "cnet-gru, turn 2", "Contributions to food = thai"} <= set(texts)
    do(session, "compare_model", side=0, value="cnet-lstm")
    do(session, "inspect_side", side=0)
    assert (session.model_name, session.explained, session.panel) == (
        "cnet-lstm",
        Belief("food", "thai"),
        "Why",
    )
    assert titles(session) == ["cnet-lstm", "cnet-gru"]


def test_users_text_stays_text(session):
    session.show(Dialog("<img>", (Turn(Cnet.from_text("<img>")),)))
    shown = "".join(regions(session).values())
    assert "&lt;img&gt;" in shown
    assert "<img" not in shown
