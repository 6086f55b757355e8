import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.dialog import EPSILON, Cnet
from tracker.dialog.paths import best_paths, path_count, paths_to_cover, words_left_out

CNET = Cnet.from_scores([{"cheap": 0.9, "keep": 0.1}, {"thai": 0.6, "Time": 0.3, EPSILON: 0.1}])
STEPS = st.lists(
    st.dictionaries(st.sampled_from(["a", "b", "c", EPSILON]), st.integers(1, 9), min_size=1), max_size=5
)


def test_best_paths():
    assert [(path.words, round(path.probability, 3)) for path in best_paths(CNET, 3)] == [
        (["cheap", "thai"], 0.54),
        (["cheap", "Time"], 0.27),
        (["cheap"], 0.09),
    ]
    assert dict(words_left_out(CNET, best_paths(CNET, 1))) == pytest.approx({"Time": 0.3, "keep": 0.1})
    assert [paths_to_cover(CNET, share, 4) for share in (0.5, 0.9, 0.99)] == [1, 3, None]


@given(STEPS)
def test_every_path_comes_once_and_in_order(weights):
    steps = [{word: weight / sum(step.values()) for word, weight in step.items()} for step in weights]
    expected = {
        choices: math.prod(step[word] for step, word in zip(steps, choices, strict=True))
        for choices in itertools.product(*steps)
    }
    cnet = Cnet.from_scores(steps)
    paths = best_paths(cnet, 2_000)
    assert path_count(cnet) == len(paths) == len(expected)
    assert {path.choices: path.probability for path in paths} == pytest.approx(expected)
    assert [path.probability for path in paths] == pytest.approx(sorted(expected.values(), reverse=True))


def test_pauses_and_missing_mass_are_one_epsilon_and_a_zero_is_no_path():
    cnet = Cnet.from_scores([{"<s>": 0.2, "!NULL": 0.2, "thai": 0.3, "tie": 0.0}])
    assert [(path.words, round(path.probability, 3)) for path in best_paths(cnet, 9)] == [
        ([], 0.7),
        (["thai"], 0.3),
    ]


def test_a_long_cnet_is_counted_exactly_and_ranked_without_underflow():
    cnet = Cnet.from_scores([{"a": 0.6, "b": 0.4}] * 3_000)
    first, second = best_paths(cnet, 2)
    assert path_count(cnet) == 2**3_000
    assert first.log_probability - second.log_probability == pytest.approx(math.log(1.5))
