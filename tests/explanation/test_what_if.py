import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.explanation.test_attribution import LUNCH, belief
from tests.model.models import every_model, model_named
from tests.model.strategies import dialogs
from tracker import Cnet, Dialog, Turn, find_flip, score_curve
from tracker.dialog import WELCOME
from tracker.dialog.edits import set_score, with_cnet
from tracker.explanation import unit_course, unit_moves


def with_score(dialog, turn, arc, score):
    return with_cnet(dialog, turn, set_score(dialog.turns[turn].cnet, arc, score))


@every_model
@pytest.mark.parametrize("arc_turn", [0, 1])
def test_each_point_of_a_curve_equals_a_separate_run(name, arc_turn):
    model = model_named(name)
    curve = score_curve(model, LUNCH, "food", arc_turn, 0, points=5)
    expected = [
        belief(model, with_score(LUNCH, arc_turn, 0, score), "thai") for score in (0, 0.25, 0.5, 0.75, 1)
    ]
    assert curve.beliefs["thai"] == pytest.approx(expected, abs=1e-5)


def test_the_crossover_is_where_the_top_value_changes():
    model = model_named("cnet-gru")
    crossovers = score_curve(model, LUNCH, "food", 0, 0, turn=0).crossovers
    assert (crossovers[0].before, crossovers[-1].after) == ("italian", "thai")
    tops = [
        model.track(with_score(LUNCH, 0, 0, crossovers[-1].score + nudge))[0].top("food")
        for nudge in (-0.01, 0.01)
    ]
    assert tops == [crossovers[-1].before, "thai"]


@every_model
@settings(max_examples=6)
@given(dialogs, st.sampled_from(["thai", "italian", "modern european", "none"]))
def test_each_offered_flip_flips(name, dialog, value):
    model = model_named(name)
    # With this last turn there is usually something to find.
    dialog = Dialog("drawn", (*dialog.turns[:2], LUNCH.turns[0]))
    if flip := find_flip(model, dialog, "food", value):
        for change in flip.changes:
            dialog = with_score(dialog, change.turn, change.arc, change.new)
        assert dialog == flip.dialog
        assert model.track(dialog)[-1].top("food") == value
        assert flip.belief == pytest.approx(belief(model, dialog, value), abs=1e-5)


def test_a_flip_is_as_small_as_it_can_be():
    model = model_named("cnet-gru")
    dialog = Dialog("sure", (Turn(Cnet.from_scores([{"thai": 0.9, "italian": 0.1}, {"food": 1}]), WELCOME),))
    (change,) = find_flip(model, dialog, "food", "italian").changes
    a_little_less = change.new - np.sign(change.new - change.old) * 0.02
    assert model.track(with_score(dialog, 0, change.arc, a_little_less))[0].top("food") != "italian"


def test_a_pruned_word_can_flip_it():
    dialog = Dialog(
        "faint", (Turn(Cnet.from_scores([{"thai": 0.9, "tie": 0.0999, "polish": 1e-4}]), WELCOME),)
    )
    assert [each.word for each in find_flip(model_named("cnet-gru"), dialog, "food", "polish").changes] == [
        "polish"
    ]


def test_a_value_that_was_never_heard_has_no_flip():
    assert find_flip(model_named("cnet-gru"), LUNCH, "food", "polynesian") is None


def test_a_value_that_wins_needs_no_change():
    model = model_named("cnet-gru")
    assert find_flip(model, LUNCH, "food", model.track(LUNCH)[-1].top("food")).changes == ()


def test_a_units_moves_add_up_to_its_course():
    trace = model_named("lstm").trace(LUNCH)
    moves = unit_moves(trace, 3)
    assert sum(each.move for each in moves) == pytest.approx(unit_course(trace, 3)[-1][-1], abs=1e-5)
    assert abs(moves[0].move) == max(abs(each.move) for each in moves)
