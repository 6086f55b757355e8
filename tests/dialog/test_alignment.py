import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.dialog import EPSILON, Cnet
from tracker.dialog.alignment import align, fuse
from tracker.errors import InputError

sentences = st.lists(
    st.tuples(st.lists(st.sampled_from("abcd"), max_size=4), st.floats(0.01, 1)), min_size=1, max_size=5
)


def nbest_to_cnet(listed, **options):
    return Cnet.from_scores(*align(listed, **options))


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
    given = [{"thai": 0.5, "tie": 0.5}], [(0.1, 0.4)]
    assert fuse(given, [(["thai"], 1)], 0.4) == ([pytest.approx({"thai": 0.8, "tie": 0.2})], [(0.1, 0.4)])


@pytest.mark.parametrize(
    ("spellings", "words"),
    [
        (["Thai", "thai,", "THAI."], ["thai"]),
        (["Don't", "dont"], ["don't"]),
        (["Thai", "Thai"], ["Thai"]),
        (["1.5", "15"], ["1.5", "15"]),
        (["[noise]", "noise", "<s>", "</s>"], ["[noise]", "noise", "<s>", "</s>"]),
    ],
)
def test_spellings_that_differ_in_case_or_punctuation_are_one_word(spellings, words):
    [step] = nbest_to_cnet([([word], 1) for word in spellings]).scores()
    assert step == pytest.approx(dict.fromkeys(words, 1 / len(words)))


@given(sentences)
def test_a_chosen_sentence_stays_on_top(listed):
    cnet = nbest_to_cnet(listed, keep_on_top=True)
    assert cnet.best_path() == listed[0][0]
    assert [sum(step.values()) for step in cnet.scores()] == pytest.approx([1] * len(cnet.steps))


@given(sentences)
def test_every_sentence_is_a_path_and_every_word_keeps_its_mass(listed):
    cnet, total = nbest_to_cnet(listed), sum(weight for _, weight in listed)
    assert all(holds(cnet, words) for words, _ in listed)
    for word in "abcd":
        expected = sum(words.count(word) * weight for words, weight in listed) / total
        assert sum(step.get(word, 0) for step in cnet.scores()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("scored", "options"),
    [
        ([("tie food", -2.098612), ("Thai food.", -1.0)], {}),
        ({"Thai food": 0.6, "tie food.": 0.2}, {"score_domain": "probability"}),
        (
            [(["Thai", "food"], 300), (["tie", "food"], 310.98612)],
            {"score_domain": "cost", "score_scale": 0.1},
        ),
    ],
)
def test_a_cnet_from_an_nbest_list(scored, options):
    expected = [pytest.approx({"Thai": 0.75, "tie": 0.25}), {"food": 1}]
    assert Cnet.from_nbest(scored, **options).scores() == expected


def test_an_empty_list_is_an_empty_cnet():
    assert Cnet.from_nbest([]) == Cnet.from_nbest([("", 0.0)]) == Cnet()


@pytest.mark.parametrize(
    ("scored", "options", "message"),
    [
        (["thai food", "tie food"], {}, "a sentence with its score"),
        ([(-1.2, "thai food")], {}, "a sentence with its score"),
        ([("thai", float("nan"))], {}, "not a finite number"),
        ([("thai", -1)], {"score_domain": "probability"}, "-1 is negative"),
        ([("thai", -1)], {"score_domain": "dB"}, "must be one of"),
        ([("thai", -1)], {"score_scale": -1}, "from 0 up"),
    ],
)
def test_a_bad_list_is_refused(scored, options, message):
    with pytest.raises(InputError, match=message):
        Cnet.from_nbest(scored, **options)
