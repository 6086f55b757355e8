from xml.etree import ElementTree

import pytest

from tracker.explanation import Crossover, ScoreCurve
from tracker.figures.influence import curve_drawing
from tracker.figures.plots import fitted_axis
from tracker.figures.theme import LIGHT


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (0, 2342, ["0", "1,000", "2,000", "3,000"]),
        (0.617, 0.651, ["0.61", "0.62", "0.63", "0.64", "0.65", "0.66"]),
        (1, 1, ["0.995", "1"]),
        (0, 0, ["0", "0.005"]),
    ],
)
def test_an_axis_holds_its_values_and_ends_on_round_numbers(low, high, labels):
    axis = fitted_axis(low, high)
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
