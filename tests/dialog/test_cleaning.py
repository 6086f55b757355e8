import pytest

from tracker.dialog import EPSILON, Cnet
from tracker.dialog.cleaning import Cleaning, Reason, clean, dropped_arcs
from tracker.dialog.words import normalise


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Don't", "dont"),
        ("THAI(2)", "thai"),
        ("food,", "food"),
        ("ไทย", "ไทย"),
        *(
            (mark, EPSILON)
            for mark in ("<s>", "</s>", "!NULL", "!SIL", "[noise]", "%HESITATION", "Um", "...")
        ),
    ],
)
def test_normalise(word, expected):
    assert normalise(word) == expected


@pytest.mark.parametrize(
    ("steps", "cleaning", "expected"),
    [
        ([{"thai": 0.9, "tie": 0.3}], Cleaning(), [{"thai": 0.75, "tie": 0.25}]),
        ([{"thai": 0.6, "tie": 0.2, "try": 0.2}], Cleaning(0.3), [{"thai": 1}]),
        ([{"thai": 0.1}], Cleaning(), [{"thai": 0.1, EPSILON: 0.9}]),
        ([{"thai": 0.1}], Cleaning(fill_missing=False), [{"thai": 1}]),
        ([{"uh": 1}, {"thai": 0.5, "um": 0.5}], Cleaning(), [{"thai": 0.5, EPSILON: 0.5}]),
        ([{"uh": 1}], Cleaning(remove_interjections=False), [{"uh": 1}]),
        ([{"a": 0.4, EPSILON: 0.6}, {"b": 0.6, "c": 0.4}], Cleaning(best_path_only=True), [{"b": 1}]),
        ([], Cleaning(), [{EPSILON: 1}]),
    ],
)
def test_clean(steps, cleaning, expected):
    cleaned = clean(Cnet.from_scores(steps), cleaning)
    assert [{each.word: each.score for each in step.hypotheses} for step in cleaned] == [
        pytest.approx(step) for step in expected
    ]


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ({"Moderately-Priced.": 1}, [{"moderately": 1}, {"priced": 1}]),
        ({"Thai/Indian": 1}, [{"thai": 1}, {"indian": 1}]),
        ({"thai—please": 1}, [{"thai": 1}, {"please": 1}]),
        ({"gastro-pub": 1}, [{"gastropub": 1}]),
        ({"uh-thai": 1}, [{"thai": 1}]),
        ({"-pau-": 0.5, "</s>": 0.2, "thai-": 0.3}, [{EPSILON: 0.7, "thai": 0.3}]),
        ({"a-" * 9: 1}, [{"a" * 9: 1}]),
        (
            {"Middle-Eastern": 0.5, "middle": 0.1, "italian": 0.3},
            [{"middle": 0.6, "italian": 0.3, EPSILON: 0.1}, {"eastern": 0.5, EPSILON: 0.5}],
        ),
    ],
)
def test_a_compound_is_read_as_its_parts_unless_it_is_known(step, expected):
    cleaned = clean(Cnet.from_scores([step]), Cleaning(), {"gastropub"})
    assert [{each.word: each.score for each in step.hypotheses} for step in cleaned] == [
        pytest.approx(step) for step in expected
    ]


def test_every_part_leads_back_to_its_compound():
    cleaned = clean(Cnet.from_scores([{"a": 1}, {"thai": 0.4, "north-american": 0.6}]), Cleaning())
    arcs = [(step.source, {each.word: each.arcs for each in step.hypotheses}) for step in cleaned[1:]]
    assert arcs == [(1, {"thai": (1,), "north": (2,)}), (1, {EPSILON: (), "american": (2,)})]


def test_what_was_dropped_is_remembered_with_its_reason():
    cnet = Cnet.from_scores([{"uh": 0.5, EPSILON: 0.5}, {"thai": 0.9995, "tie": 0.0005}])
    dropped = [(each.arc, each.step, each.reason) for each in dropped_arcs(cnet, Cleaning())]
    assert dropped == [(0, 0, Reason.INTERJECTION), (1, 0, Reason.EMPTY), (3, 1, Reason.PRUNED)]
