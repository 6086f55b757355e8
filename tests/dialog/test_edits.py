import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.dialog import Cnet, Dialog, Turn, edits
from tracker.errors import InputError

CNET = Cnet.from_scores([{"thai": 0.6, "italian": 0.3, "<eps>": 0.1}, {"food": 1.0}], [(0, 0.5), (0.5, 1)])
THAI, ITALIAN, EMPTY, FOOD = range(4)


@pytest.mark.parametrize(
    ("before", "score", "after"),
    [
        ([0.6, 0.3, 0.1], 0.2, [0.2, 0.6, 0.2]),
        ([0.6, 0.3, 0.1], 1.0, [1.0, 0.0, 0.0]),
        ([1.0, 0.0, 0.0], 0.5, [0.5, 0.25, 0.25]),  # rivals with nothing share equally
        ([1.0], 0.1, [0.1]),  # a lone word can be doubted
        ([0.2, 0.4], 0.6, [0.6, 0.2]),  # missing mass shrinks like a rival
        ([0.8, 0.6, 0.2], 0.6, [0.6, 0.3, 0.1]),  # a step that summed to more than 1
    ],
)
def test_rivals_make_room(before, score, after):
    cnet = Cnet.from_scores([[(f"w{index}", each) for index, each in enumerate(before)]])
    assert list(edits.set_score(cnet, 0, score).scores()[0].values()) == pytest.approx(after)


@given(st.lists(st.floats(0.001, 1), min_size=2, max_size=8), st.floats(0, 1))
def test_a_complete_step_stays_complete_and_keeps_its_ids(weights, score):
    cnet = Cnet.from_scores([{f"w{index}": each / sum(weights) for index, each in enumerate(weights)}])
    edited = edits.set_score(cnet, 1, score).steps[0].hypotheses
    assert sum(each.score for each in edited) == pytest.approx(1)
    assert edited[1].score == score
    assert [each.id for each in edited] == list(range(len(weights)))


def test_words_go():
    assert edits.remove_word(CNET, THAI).scores()[0] == pytest.approx({"italian": 0.75, "<eps>": 0.25})
    assert edits.remove_word(CNET, FOOD).steps == CNET.steps[:1]


def test_ids_and_times_survive_edits_around_them():
    cnet = edits.remove_word(CNET, THAI)
    ids = [each.id for step in cnet.steps for each in step.hypotheses]
    assert len(set(ids)) == len(ids)
    index, arc = edits.find_arc(cnet, ITALIAN)
    assert (index, arc.word) == (0, "italian")
    assert [step.times for step in cnet.steps] == [(0, 0.5), (0.5, 1)]


def test_turns_come_and_change():
    first, second = Turn(CNET), Turn(Cnet())
    dialog = edits.insert_turn(Dialog("d", (first,)), 0, second)
    assert dialog.turns == (second, first)
    assert edits.with_cnet(dialog, 0, CNET).turns == (first, first)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: edits.set_score(CNET, THAI, 1.2), "from 0 to 1, not 1.2"),
        (lambda: edits.set_score(CNET, THAI, float("nan")), "from 0 to 1, not nan"),
        (lambda: edits.set_score(CNET, 99, 0.5), "no longer in the cnet"),
    ],
)
def test_refusals_say_why(edit, cause):
    with pytest.raises(InputError, match=cause):
        edit()
