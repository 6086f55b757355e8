from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.dialog import EPSILON, Cnet, Turn
from tracker.dialog.references import WordErrors, reference_path, turn_errors, word_errors
from tracker.formats.core.notation import parse_cnet

CNET = "<s> (uh 0.6 | <eps> 0.4) (tie 0.7 | Thai 0.3 | cheap 0) food"


@pytest.mark.parametrize(
    ("transcript", "errors", "path"),
    [
        ("thai food.", WordErrors(2, 2, 0), ["<s>", EPSILON, "Thai", "food"]),
        ("uh tie food", WordErrors(3, 0, 0), ["<s>", "uh", "tie", "food"]),
        ("cheap food", WordErrors(2, 2, 1), ["<s>", EPSILON, "food"]),
        ("thai food [noise] please", WordErrors(3, 3, 1), ["<s>", EPSILON, "Thai", "food"]),
        ("", WordErrors(0, 3, 2), ["<s>", EPSILON]),
    ],
)
def test_errors_and_path(transcript, errors, path):
    cnet = parse_cnet(CNET)
    arcs = reference_path(cnet, transcript)
    assert turn_errors(Turn(cnet, transcript=transcript)) == errors
    assert [each.word for step in cnet.steps for each in step.hypotheses if each.id in arcs] == path


def test_the_likelier_of_two_equal_paths_is_marked():
    cnet = parse_cnet("(yes 0.1 | <eps> 0.9) (yes 0.9 | <eps> 0.1)")
    assert reference_path(cnet, "yes") == {1, 2}


def test_rates_count_only_turns_with_a_transcript():
    cnet = parse_cnet(CNET)
    errors = word_errors(
        [Turn(cnet, transcript="cheap food"), Turn(cnet), Turn(cnet, transcript="uh tie food")]
    )
    assert (errors.best_rate, errors.oracle_rate) == (0.4, 0.2)
    assert word_errors([Turn(cnet)]) is None


def distance(heard, said):
    if not heard or not said:
        return len(heard) + len(said)
    substituted = distance(heard[1:], said[1:]) + (heard[0] != said[0])
    return min(substituted, distance(heard[1:], said) + 1, distance(heard, said[1:]) + 1)


@settings(max_examples=100)
@given(
    st.lists(
        st.dictionaries(st.sampled_from(["a", "b", "c", EPSILON]), st.floats(0.01, 1), min_size=1), max_size=4
    ),
    st.lists(st.sampled_from("abc"), max_size=4),
)
def test_the_oracle_is_the_best_of_all_paths(steps, said):
    cnet = Cnet.from_scores(steps)
    paths = ([word for word in path if word != EPSILON] for path in product(*steps))
    errors = turn_errors(Turn(cnet, transcript=" ".join(said)))
    assert errors.oracle == min(distance(path, said) for path in paths)
    assert errors.best == distance(cnet.best_path(), said)
