from xml.etree import ElementTree

import pytest

from tracker.explanation import Crossover, ScoreCurve
from tracker.figures.influence import curve_drawing
from tracker.figures.plots import fitted_axis
from tracker.figures.theme import LIGHT


@pytest.mark.parametrize(
    ("low", "high", "percent", "labels"),
    [
        (0, 2342, False, ["0", "1,000", "2,000", "3,000"]),
        (0.617, 0.651, True, ["61%", "62%", "63%", "64%", "65%", "66%"]),
        (1, 1, True, ["99.5%", "100%"]),
        (0, 0, True, ["0%", "0.5%"]),
    ],
)
def test_an_axis_holds_its_values_and_ends_on_round_numbers(low, high, percent, labels):
    axis = fitted_axis(low, high, percent=percent)
    assert [label for _, label in axis.ticks] == labels
    assert axis.low <= low <= high <= axis.high


def test_the_curve_names_its_lines_apart_and_marks_the_crossover():
    beliefs = {"<a>": (0.0, 1.0), "b": (0.5, 0.0), "c": (0.45, 0.0), "rare": (0.05, 0.0)}
    curve = ScoreCurve("food", (0.0, 1.0), beliefs, (Crossover(1 / 3, "b", "<a>"),))
    drawing = curve_drawing(curve, "<a>", 1, {name: each[1] for name, each in beliefs.items()}, LIGHT)
    texts = ElementTree.fromstring(drawing.svg(LIGHT, "curve")).iterfind(".//{*}text")
    heights = {each.text: float(each.get("y")) for each in texts}
    assert ".33" in heights
    assert "rare" not in heights
    assert abs(heights["b"] - heights["c"]) >= 13
