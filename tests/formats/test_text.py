import pytest

from tests.formats.reading import assumed, cnets, reading_of
from tracker.dialog import WELCOME
from tracker.dialog.acts import parse_acts

RIVALS = [[{"thai": 0.6, "italian": 0.4}]]


@pytest.mark.parametrize(
    "text",
    [
        "(thai 0.6 | italian 0.4)",
        "(thai .6|italian .4)",
        "( thai 0,6 ; italian 0,4 )",
        "(thai 0.6, italian 0.4)",
        "(thai 0.6 italian 0.4)",
        "(thai 0.6 / italian 0.4)",
        "(thai: 0.6 | italian=0.4)",
        "(thai 60% | italian 40 %)",
        "(thai 6e-1 | italian)",
        'USER :\t("thai" 0.6 | italian 0.4)',
    ],
)
def test_ways_to_type_a_step(text):
    assert cnets(text) == RIVALS


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("(a | b |)", [{"a": 0.33333, "b": 0.33333, "<eps>": 0.33333}]),
        ("(ε 0.2 | a 0.8)", [{"<eps>": 0.2, "a": 0.8}]),
        ("(modern european 0.6 | thai 0.4)", [{"modern": 0.6, "thai": 0.4}, {"european": 0.6, "<eps>": 0.4}]),
        ("(2 0.7 | to 0.3) read(2)", [{"2": 0.7, "to": 0.3}, {"read(2)": 1.0}]),
        ('"a (b) | c" 寿司', [{"a (b) | c": 1.0}, {"寿司": 1.0}]),
        ("table for 2", [{"table": 1.0}, {"for": 1.0}, {"2": 1.0}]),
        ("[noise] yes", [{"[noise]": 1.0}, {"yes": 1.0}]),
        ("user:", []),
    ],
)
def test_steps(text, steps):
    assert cnets(text) == [steps]


def test_bare_lines_are_turns_and_the_first_is_welcomed():
    reading = reading_of("cheap restaurant\nsystem: request(food)\nthai food\nphone number")
    [dialog] = reading.dialogs
    assert [turn.acts for turn in dialog.turns] == [WELCOME, parse_acts("request(food)"), ()]
    assert assumed(reading) == {"system": None}


def test_naming_the_format_reads_a_lookalike():
    assert len(cnets("i want thai food\ni want tie food", format="text")) == 2


def test_an_unanswered_system_line_is_an_empty_turn():
    assert cnets("user: thai\nsystem: request(area)") == [[{"thai": 1.0}], []]
