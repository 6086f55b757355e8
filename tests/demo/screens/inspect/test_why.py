import re
from html import unescape

import pytest

from demo.screens.inspect.panels import units, why
from demo.workspace import inquiry as inquiry_module
from demo.workspace import marks
from demo.workspace.commands import handle
from demo.workspace.inquiry import inquiry_of
from tests.demo.conftest import remove_turn
from tests.made_up import coffee_dialogs, tiny_model
from tracker import Cnet, Dialog, Turn, explain
from tracker.explanation import unit_openers, unit_terms
from tracker.figures.selection import Selection
from tracker.trace import Part


def do(session, action, **fields):
    handle(session, {"do": action, **fields})
    return why.regions(session)


def amounts(html, kind):
    return [float(each) for each in re.findall(rf'signed (?:{kind})" data-amount="([^"]+)"', html)]


def belief(session, value="thai", turn=1):
    return session.trace.turns[turn].beliefs.goals["food"][value]


@pytest.fixture
def asked(session):
    """Why is the food thai after the second turn?"""
    do(session, "explain", slot="food", value="thai")
    return session


@pytest.mark.parametrize("margin", [False, True])
def test_the_list_sums_to_the_logit(asked, margin, monkeypatch):
    monkeypatch.setattr("demo.screens.inspect.panels.ranking.LISTED", 4)
    listed = amounts(do(asked, "margin", value=margin)["ranking"], "for|against")
    found = explain(asked.model, asked.dialog, "food", "thai", margin=margin)
    assert listed[:4] == pytest.approx(
        sorted((each.contribution for each in found.hypotheses), key=abs)[:-5:-1], abs=1e-4
    )
    assert sum(listed) == pytest.approx(found.logit, abs=1e-3)


def test_the_colours_are_the_turns_contributions(asked):
    found, colouring = explain(asked.model, asked.dialog, "food", "thai"), marks.colouring(asked)
    expected = {(each.position, each.index): each.contribution for each in found.hypotheses if each.turn == 1}
    assert colouring.values == pytest.approx(expected)
    assert sum(colouring.turn_totals) + found.bias == pytest.approx(found.logit, abs=1e-3)
    do(asked, "stop_explaining")
    assert marks.colouring(asked) is None


def test_a_jump_to_an_earlier_turn_keeps_the_question(asked):
    totals = marks.colouring(asked).turn_totals
    assert "Back to turn 2" in do(asked, "select", turn=0, index=0, arc=1)["asked"]
    assert (asked.turn, asked.selection) == (0, Selection(0, 1))
    assert marks.colouring(asked).turn_totals == totals
    assert sum(marks.colouring(asked).values.values()) == pytest.approx(totals[0])
    assert "after turn 1" in do(asked, "explain_here")["asked"]
    assert "after turn 2" in do(asked, "show_turn", turn=1)["asked"]


def test_removing_the_explained_turn_moves_the_question(asked):
    remove_turn(asked, 1)
    assert "after turn 1" in do(asked, "dismiss")["asked"]


def test_removing_a_word_has_the_effect_that_was_listed(asked):
    before, effect = belief(asked), inquiry_of(asked).removal_effects(asked)[1, 0, 0, "thai"]
    do(asked, "remove_hypothesis", turn=1, arc=0)
    assert belief(asked) - before == pytest.approx(effect, abs=1e-5)
    assert effect < -0.2
    do(asked, "remove_hypothesis", turn=1, arc=0)
    assert asked.message == "That word is no longer in the cnet."


def test_a_hypothesis_of_merged_arcs_is_removed_whole(session):
    session.show(Dialog("merged", (Turn(Cnet.from_scores([{"thai": 0.4, "Thai": 0.3, "tie": 0.3}])),)))
    do(session, "remove_hypothesis", turn=0, arc=0, merged=[0, 1])
    assert session.dialog.turns[0].cnet.scores() == [{"tie": pytest.approx(1)}]


def test_reruns_wait_until_edits_come_to_rest(asked, monkeypatch):
    old = amounts(why.regions(asked)["ranking"], "effect")
    with monkeypatch.context() as patch:
        patch.setattr(inquiry_module, "score_curve", None)
        during = do(asked, "score", turn=1, arc=asked.selection.arc, value="0.2", gesture="drag")
    assert sorted(amounts(during["ranking"], "effect")) == sorted(old)
    assert "data-later" in during["stale"]
    after = do(asked, "rerun_stale")
    fresh = [each.removal_effect for each in explain(asked.model, asked.dialog, "food", "thai").hypotheses]
    assert sorted(amounts(after["ranking"], "effect")) == pytest.approx(sorted(fresh), abs=1e-5)
    assert "stale" not in after


def test_a_dialog_over_the_budget_gets_fewer_reruns(asked, monkeypatch):
    monkeypatch.setattr(inquiry_module, "_RERUN_BUDGET", 1)
    shown = do(asked, "rerun_stale")
    assert len(amounts(shown["ranking"], "effect")) == len(inquiry_of(asked).curve(asked, 0).scores) == 5
    assert "Not computed" in shown["ranking"]


def test_the_winner_changes_at_the_marked_crossover(asked):
    at = float(re.findall(r'data-at="([^"]+)"', do(asked, "select", turn=1, index=0, arc=0)["curve"])[-1])
    winners = []
    for score in (at - 0.05, at + 0.05):
        do(asked, "score", turn=1, arc=0, value=str(score), gesture="drag")
        winners.append(asked.turn_trace.beliefs.top("food"))
    assert winners[0] != winners[1] == "thai"


def test_a_flip_is_applied_and_undone(asked):
    do(asked, "choose_challenger", value="italian")
    assert ">Apply<" in do(asked, "search_flip")["flip"]
    assert not asked.is_edited
    do(asked, "apply_flip")
    assert "Applied" in do(asked, "apply_flip")["flip"]
    assert asked.turn_trace.beliefs.top("food") == "italian"
    assert ">Apply<" in do(asked, "undo")["flip"]
    assert not asked.is_edited


def test_a_flip_for_an_older_dialog_is_not_applied(asked):
    do(asked, "choose_challenger", value="italian")
    do(asked, "search_flip")
    assert ">Apply<" not in do(asked, "remove_hypothesis", turn=0, arc=1)["flip"]
    edited = asked.dialog
    do(asked, "apply_flip")
    assert (asked.dialog, asked.message) == (
        edited,
        "The dialog has changed since that search; search again.",
    )


def test_it_says_when_there_is_no_flip_or_none_is_needed(asked):
    do(asked, "choose_challenger", value="polynesian")
    assert "found no way" in do(asked, "search_flip")["flip"]
    assert "already wins" in do(asked, "choose_challenger", value="thai")["flip"]


def test_a_request_and_a_system_token(session):
    do(session, "explain", slot="phone")
    shown = do(session, "select", turn=1, index=0, part="system")
    assert session.selection == Selection(0, part=Part.SYSTEM)
    assert "Why request(phone)?" in shown["asked"]
    assert "<svg" not in shown["curve"]
    assert sum(amounts(shown["ranking"], "for|against")) < 0


@pytest.mark.parametrize("name", ["1best-gru", "cnet-gru-average", "cnet-bilstm", "ensemble"])
def test_the_question_survives_a_change_of_model(asked, name):
    asked.use_model(name)
    asked.use_member(len(asked.model.members) - 1)
    found = explain(asked.model, asked.dialog, "food", "thai", member=asked.member)
    assert sum(amounts(why.regions(asked)["ranking"], "for|against")) == pytest.approx(found.logit, abs=1e-3)
    assert f'data-belief="{belief(asked):.6f}"' in why.regions(asked)["asked"]


def test_another_ontology(asked):
    do(asked, "ask_about", slot="area")
    asked.use_own_model(tiny_model())
    asked.show(coffee_dialogs(1)[0])
    assert "Units behind " in units.regions(asked)["bearing"]
    assert "Why drink = " in why.regions(asked)["invitation"]
    assert "Why drink = tea?" in do(asked, "explain", slot="drink", value="tea")["asked"]


def test_units_opens_on_the_one_that_does_most_for_the_belief(session):
    terms, shown = unit_terms(session.turn_trace, "food", "thai"), units.regions(session)
    assert "Units behind food = thai" in shown["bearing"]
    assert sorted(amounts(shown["bearing"], "for|against")) == pytest.approx(sorted(terms), abs=1e-5)
    assert f"Unit {terms.argmax() + 1} through the dialog" in shown["course"]
    openers = unit_openers(session.model, session.trace.turns[0].steps[0].passes[0], terms.argmax())
    assert re.findall(r'dir="auto">([^<]+)', shown["openers"]) == [each.word for each in openers[:30]]


def test_a_chosen_units_moves_add_up_to_its_state(asked):
    do(asked, "unit", value=7)
    shown = units.regions(asked)
    assert "Unit 7 through" in shown["course"]
    final = asked.turn_trace.steps[-1].passes[0].pooled_state[6]
    assert sum(amounts(shown["movers"], "for|against")) == pytest.approx(final, abs=1e-4)


def test_a_long_dialog_shows_the_units_course_near_the_turn(session):
    session.show(Dialog("long", (Turn(Cnet.from_text("thai")),) * 100), 70)
    shown = units.regions(session)
    assert "through turns 31–100" in shown["course"]
    assert min(map(int, re.findall(r"<small>(\d+)", shown["movers"]))) >= 31


def test_users_text_stays_text(session):
    session.show(Dialog("<i>", (Turn(Cnet.from_scores([{"<img>": 0.6, "thai": 0.4}])),)))
    do(session, "explain", slot="food", value="thai")
    do(session, "search_flip")
    shown = {**do(session, "select", turn=0, index=0, arc=0), **units.regions(session)}
    assert "<img" not in "".join(shown.values())
    assert all("<img>" in unescape(shown[name]) for name in ("ranking", "curve", "movers"))
