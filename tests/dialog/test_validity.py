import math

import numpy as np
import pytest
from msgspec.structs import replace

import tracker
from tracker import Cnet, Dialog, InputError, Turn, limits
from tracker.dialog import Act, Hypothesis, Step, edits
from tracker.dialog.validity import check_dialog
from tracker.formats import read_bytes
from tracker.formats.core.notation import parse_cnet

LUNCH = tracker.parse("user: (thai .6 | tie .4) food")


def steps_of(*arcs):
    return Cnet((Step(tuple(Hypothesis(*arc) for arc in arcs)),))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Cnet.from_scores([{"a": 1}, {"b": math.nan}]), "step 2: 'b': the probability nan is not"),
        (lambda: Cnet.from_scores([{"a": -0.5}]), "step 1: 'a': the probability -0.5 is negative"),
        (lambda: Cnet.from_scores([{"a": 60}]), "the probability 60 is above 1"),
        (lambda: Cnet.from_scores([[("a", 0.7), ("a", 0.5)]]), "'a' is there more than once.* add up to 1.2"),
        (lambda: Cnet.from_scores([[("a", 0.7), ("a", -0.5)]]), "negative"),
        (lambda: Cnet.from_scores([{"a": "0.5"}]), "step 1: expected a score"),
        (lambda: Cnet.from_scores([{7: 0.5}]), "expected a word"),
        (lambda: Cnet.from_scores([{"a": 1}], [(0, math.inf)]), "times are not finite"),
        (lambda: Cnet.from_scores([{"a": 1}], [(math.nan, 1)]), "times are not finite"),
        (lambda: Cnet.from_scores([{"a": 1}], [0.5]), "a start and an end"),
        (lambda: Cnet.from_scores([{"a": 1}] * 2, [(0, 1)]), "step 2: there are times for only 1 step"),
        (lambda: steps_of(("a", math.inf, 0)), "not a finite number"),
        (lambda: steps_of(), "no hypotheses"),
        (lambda: parse_cnet("(cheap thai .7 | cheap indian .5) food"), "'cheap' is there more than once"),
    ],
)
def test_no_constructor_builds_nonsense(build, cause):
    with pytest.raises(InputError, match=cause):
        build()


def test_what_python_users_have_at_hand_is_saved_and_opened_again():
    cnet = Cnet.from_scores([{"thai": np.float32(0.5), "tie": 0}], np.array([[0, 1.5]]))
    dialog = Dialog("d", [Turn(cnet, "request(food)", goals={"food": "thai"}, requests=["phone"])])
    assert {*read_bytes(tracker.write([dialog]).encode(), "d.json").dialogs} == {dialog}


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        (lambda: Turn(Cnet.from_text("a " * (limits.STEPS.most + 1))), limits.STEPS.what),
        (lambda: Turn(Cnet.from_text("a" * (limits.WORD_LENGTH.most + 1))), limits.WORD_LENGTH.what),
        (lambda: Turn(Cnet.from_scores([{str(n): 0 for n in range(5001)}])), limits.HYPOTHESES.what),
        (lambda: Turn(Cnet(), (Act("inform", (("food", "a" * 10_000),)),)), limits.ACTS_LENGTH.what),
        (lambda: Turn(Cnet.from_text("\ud83d")), "half of a character"),
        (lambda: Turn(steps_of(("a", 0.5, 0), ("a", 0.5, 1))), "it has 'a' twice"),
        (lambda: Turn(steps_of(("a", 0.5, 0), ("b", 0.5, 0))), "the same id"),
    ],
)
def test_the_editor_refuses_whatever_a_file_or_a_link_would(turn, cause):
    turn = turn()
    with pytest.raises(InputError, match=f"turn 2: .*{cause}"):
        check_dialog(replace(LUNCH, turns=(*LUNCH.turns, turn)))
    for edit in (edits.with_turn, edits.insert_turn):
        with pytest.raises(InputError, match=cause):
            edit(LUNCH, 0, turn)


def test_acts_at_the_limit_open_again_in_their_longer_spelling():
    dialog = edits.with_turn(LUNCH, 0, Turn(Cnet(), "a(b,c)" * (limits.ACTS_LENGTH.most // 6)))
    assert read_bytes(tracker.write([dialog]).encode(), "d.json").dialogs == (dialog,)
