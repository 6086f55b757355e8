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


def test_words_change_come_and_go():
    assert edits.set_word(CNET, THAI, " 泰国 ").scores()[0] == {"泰国": 0.6, "italian": 0.3, "<eps>": 0.1}
    assert edits.set_word(CNET, FOOD, "ε").scores()[1] == {"<eps>": 1.0}
    assert edits.add_word(CNET, 1, "good").scores()[1] == pytest.approx({"food": 0.7, "good": 0.3})
    assert edits.remove_word(CNET, THAI).scores()[0] == pytest.approx({"italian": 0.75, "<eps>": 0.25})
    assert edits.remove_word(CNET, FOOD).steps == CNET.steps[:1]


def test_ids_and_times_survive_edits_around_them():
    cnet = edits.add_word(edits.insert_step(edits.remove_word(CNET, THAI), 0, "cheap"), 1, "indian")
    ids = [each.id for step in cnet.steps for each in step.hypotheses]
    assert len(set(ids)) == len(ids)
    index, arc = edits.find_arc(cnet, ITALIAN)
    assert (index, arc.word) == (1, "italian")
    assert [step.times for step in cnet.steps] == [None, (0, 0.5), (0.5, 1)]


def test_turns_come_and_go():
    first, second = Turn(CNET), Turn(Cnet())
    dialog = edits.insert_turn(Dialog("d", (first,)), 0, second)
    assert dialog.turns == (second, first)
    assert edits.with_cnet(dialog, 0, CNET).turns == (first, first)
    assert edits.remove_turn(dialog, 0).turns == (first,)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: edits.set_score(CNET, THAI, 1.2), "from 0 to 1, not 1.2"),
        (lambda: edits.set_score(CNET, THAI, float("nan")), "from 0 to 1, not nan"),
        (lambda: edits.set_score(CNET, 99, 0.5), "no longer in the cnet"),
        (lambda: edits.set_word(CNET, THAI, "italian"), "already has 'italian'"),
        (lambda: edits.set_word(CNET, THAI, " "), "type a word"),
        (lambda: edits.add_word(CNET, 0, "modern european"), "several words"),
        (lambda: edits.insert_step(CNET, 0, "a" * 5000), "characters in a word"),
        (lambda: edits.remove_turn(Dialog("d", (Turn(CNET),)), 0), "at least one turn"),
    ],
)
def test_refusals_say_why(edit, cause):
    with pytest.raises(InputError, match=cause):
        edit()
