import pytest

from tests.analysis.dialogs import one_dialog, turn
from tests.made_up import coffee_dialogs, tiny_model
from tracker import Dialog, load_model, parse
from tracker.analysis import Cause, Collection, accuracy, rows, survey
from tracker.analysis.evaluation import evaluate
from tracker.analysis.surveys import best_words
from tracker.corpora.datasets import OwnDialogs


@pytest.mark.parametrize(
    ("heard", "believed", "cause"),
    [
        (turn("(tie 0.9 | die 0.1) food", "thai"), "none", Cause.NEVER_HEARD),
        (turn("tie food", "thai", said="thai food"), "none", Cause.NEVER_HEARD),
        (turn("(tie 0.9999 | thai 0.0001)", "thai"), "none", Cause.PRUNED),
        (turn("(italian 0.7 | Thai 0.3)", "thai"), "italian", Cause.LOST),
        (turn("(modern 0.2 | <eps> 0.8) uh european", "modern european"), "none", Cause.LOST),
        (turn("(modern 0.5 | european 0.5)", "modern european"), "none", Cause.NEVER_HEARD),
        (turn("european modern", "modern european"), "none", Cause.NEVER_HEARD),
        (turn("italians", "italian"), "none", Cause.LOST),
        (turn("any", "dontcare"), "none", Cause.IMPLIED),
        (turn("yes", "thai", system="expl-conf(food=thai)"), "none", Cause.IMPLIED),
        (turn("(pasta 0.9999 | italian 0.0001)", "italian", said="pasta"), "none", Cause.IMPLIED),
        (turn("thai", area="north"), "thai", Cause.INVENTED),
        (turn("klingon", "klingon"), "none", Cause.UNTRACKED),
        (turn("thai", "thai"), "thai", None),
    ],
)
def test_the_cause_of_an_error(dictated, heard, believed, cause):
    (surveyed,) = survey(dictated((believed, 0.9)), one_dialog(heard)).turns
    assert (surveyed.decisions[0].cause, surveyed.decisions[0].first_cause) == (cause, cause)


def test_the_best_path_leaves_out_a_word_that_loses_to_what_its_step_lacks():
    assert best_words(parse("(how .3) (about .5) (thai .4 | tie .35) (food .6)").turns[0]) == "thai food"


def test_causes_through_a_dialog(dictated):
    dialog = one_dialog(
        turn("tie", "thai"),
        turn("hello", labelled=False),
        turn("cheap", "thai"),
        turn("thai", "thai"),
        turn("bye", "thai"),
        turn("italian", "italian"),
    )
    model = dictated(*((food, 0.9) for food in ("none", "none", "none", "thai", "none", "none")))
    assert [
        (each.decisions[0].cause, each.decisions[0].first_cause) for each in survey(model, dialog).turns
    ] == [
        (Cause.NEVER_HEARD, Cause.NEVER_HEARD),
        (None, None),
        (Cause.INHERITED, Cause.NEVER_HEARD),
        (None, None),
        (Cause.DROPPED, Cause.DROPPED),
        (Cause.LOST, Cause.LOST),
    ]


def test_a_higher_threshold_turns_lost_into_pruned(dictated):
    dialog, model = one_dialog(turn("(italian 0.7 | thai 0.3)", "thai")), dictated(("italian", 0.9))
    assert survey(model, dialog, 0.4).turns[0].decisions[0].cause is Cause.PRUNED


def test_a_labelled_slot_that_the_model_lacks_makes_the_turn_wrong(dictated):
    found = survey(dictated(("thai", 0.9)), one_dialog(turn("thai", "thai", name="bangkok city")))
    assert found.slots == ("food", "area", "name")
    assert [row.right for slot in (None, "food", "name") for row in rows(found, slot)] == [False, True, False]


def test_labels_for_other_slots_count_for_nothing(model):
    table = rows(survey(model, Collection.of(coffee_dialogs(2))))
    assert len(table) == 6
    assert accuracy(table) == (0, 0)
    assert not any(each.is_wrong for row in table for each in row.decisions)


def test_decisions_are_the_models_own_beliefs(model, heard):
    dialogs = [Dialog("a", (turn("thai food"), turn("north"))), Dialog("empty", ()), Dialog("b", (turn(""),))]
    found = survey(model, Collection.of(dialogs))
    assert [(each.dialog, each.turn) for each in found.turns] == [(0, 0), (0, 1), (2, 0)]
    assert {0, 1 / 3, 2 / 3, 1} <= {done for what, done in heard if what == "Reading the dialogs"}
    for each in found.turns:
        beliefs = model.track(dialogs[each.dialog])[each.turn]
        for decision in each.decisions:
            assert (decision.value, pytest.approx(decision.belief, abs=1e-5)) == beliefs.ranked(
                decision.slot
            )[0]


def assert_scores_agree(found, scores):
    for slot, metric in {None: scores.joint, **scores.goals}.items():
        share = accuracy(rows(found, slot))
        assert (share.fraction, share.whole) == (metric.accuracy, metric.n), slot


def test_own_dialogs_score_as_evaluate_scores_them():
    dialogs = coffee_dialogs(20, seed=3)
    scores = evaluate(tiny_model(), OwnDialogs(dialogs), "all", threshold=0.9).scores()
    assert_scores_agree(survey(tiny_model(), Collection.of(dialogs), 0.9), scores)


def test_labels_score_alike_in_any_letter_case():
    dialogs = coffee_dialogs(20, seed=3)
    capitals = {"drink": ["Cocoa", "Flat White", "Latte", "Tea"], "SIZE": ["Large", "Small"]}
    plain, respelt = (OwnDialogs(dialogs, listed) for listed in (None, capitals))
    assert evaluate(tiny_model(), respelt, "all").scores() == evaluate(tiny_model(), plain, "all").scores()


def test_dev_scores_as_evaluate_scores_it(corpus):
    model = load_model("cnet-gru")
    found = survey(model, Collection.of_split(corpus, "dev"))
    assert "name" in found.slots
    assert_scores_agree(found, evaluate(model, corpus, "dev").scores())
