import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.dialog import EPSILON, Cnet
from tracker.dialog.alignment import fuse, nbest_to_cnet

sentences = st.lists(
    st.tuples(st.lists(st.sampled_from("abcd"), max_size=4), st.floats(0.01, 1)), min_size=1, max_size=5
)


def holds(cnet, words):
    reached = {0}
    for step in cnet.scores():
        read = {done + 1 for done in reached if done < len(words) and words[done] in step}
        reached = read | (reached if EPSILON in step else set())
    return len(words) in reached


def test_rivals_share_a_step():
    cnet = nbest_to_cnet([(["thai", "food"], 3), (["tie", "food", "please"], 1)])
    assert cnet.scores() == [{"thai": 0.75, "tie": 0.25}, {"food": 1}, {EPSILON: 0.75, "please": 0.25}]


def test_fusing_weighs_the_cnet_against_the_list():
    fused = fuse(Cnet.from_scores([{"thai": 0.5, "tie": 0.5}]), [(["thai"], 1)], 0.4)
    assert fused.scores() == [pytest.approx({"thai": 0.8, "tie": 0.2})]


@given(sentences)
def test_every_sentence_is_a_path_and_every_word_keeps_its_mass(listed):
    cnet, total = nbest_to_cnet(listed), sum(weight for _, weight in listed)
    assert all(holds(cnet, words) for words, _ in listed)
    for word in "abcd":
        expected = sum(words.count(word) * weight for words, weight in listed) / total
        assert sum(step.get(word, 0) for step in cnet.scores()) == pytest.approx(expected)
