import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from demo.screens.inspect.panels.path_list import large_number, paths_html
from demo.screens.inspect.panels.waveform import waveform_drawing
from demo.workspace.takes import example_hearings
from tracker.dialog import EPSILON, Cnet
from tracker.figures.lattice import MOST_STEPS, cnet_figure, lattice_drawing, lattice_figure
from tracker.figures.svg import text_width
from tracker.figures.theme import DARK, LIGHT
from tracker.lattice import Lattice, Link, lattice_to_cnet

HEARING = example_hearings()["rescue"]
HEARD = HEARING.recognition
MARKUP = "<img src=x onerror=a>"


def lattice_svg(lattice, cnet, theme):
    return lattice_drawing(lattice, cnet, theme).svg(theme, "")


def labels(svg):
    return list(ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text"))


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_a_real_lattice_is_pruned_and_both_arc_counts_are_given(theme):
    shown = [label.text for label in labels(lattice_svg(HEARD.lattice, HEARD.cnet, theme))]
    counts = [text.split()[0] for text in shown if " arcs, " in text]
    assert counts == [f"{HEARD.lattice.arc_count:,}", str(HEARD.cnet.arc_count)]
    assert set(HEARD.lattice.best_path()) <= set(shown)
    assert len(shown) < 150 < HEARD.lattice.arc_count


def test_no_two_words_of_a_lattice_overlap():
    boxes = sorted(
        (float(label.get("y")), float(label.get("x")), text_width(label.text))
        for label in labels(lattice_figure(HEARD.lattice, LIGHT).drawing.svg(LIGHT, ""))
    )
    assert all(y < next_y or x + width < next_x for (y, x, width), (next_y, next_x, _) in pairwise(boxes))


def test_a_small_lattice_is_drawn_whole_and_its_words_stay_text():
    lattice = Lattice((Link(0, 1, MARKUP, 0.999), Link(0, 1, "**a**", 0.001)))
    cnet = lattice_to_cnet(lattice)
    assert lattice_figure(lattice, LIGHT).caption == "2 arcs, 2 nodes"
    assert {MARKUP, "**a**"} <= {label.text for label in labels(lattice_svg(lattice, cnet, LIGHT))}
    assert "<img" not in paths_html(cnet)


def test_a_long_lattice_is_drawn_from_its_start():
    lattice = Lattice(tuple(Link(node, node + 1, word, 0.5) for node in range(2_000) for word in "ab"))
    for figure in (lattice_figure(lattice, LIGHT), cnet_figure(lattice_to_cnet(lattice), LIGHT)):
        assert figure.share == f"{2 * MOST_STEPS} arcs drawn, from its start"


def test_nothing_heard_is_said_so():
    assert [label.text for label in labels(lattice_svg(Lattice(), Cnet(), LIGHT))].count("No words") == 2
    assert "Nothing in this turn is in doubt" in paths_html(Cnet())


def test_paths_mark_what_differs_and_say_what_the_list_lacks():
    cnet = Cnet.from_scores([{"cheap": 0.9, EPSILON: 0.1}, {"thai": 0.7, "time": 0.3}])
    rows = re.findall(r'dir="auto">(.*?)</span></li>', paths_html(cnet))
    assert rows[:3] == ["cheap thai", "cheap <mark>time</mark>", "<del>cheap</del> thai"]
    wide = Cnet.from_scores([{f"w{index}": 1 / 20 for index in range(20)}])
    account = re.sub("<.*?>", "", paths_html(wide))
    assert "this 10-best list 50%. To reach 95% it would need 19 paths.The list lacks 10 words" in account


@pytest.mark.parametrize(
    ("count", "shown"),
    [(1_234, "1,234"), (25 * 10**4999, "2.5 × 10<sup>5000</sup>"), (10**20 - 1, "9.9 × 10<sup>19</sup>")],
    ids=["small", "past a float", "just below a power"],
)
def test_large_numbers(count, shown):
    assert large_number(count) == shown


def test_the_waveform_has_the_best_words_in_order():
    drawn = labels(waveform_drawing(HEARING.recording, HEARD.cnet, LIGHT).svg(LIGHT, ""))
    assert [label.text for label in drawn[::2]] == HEARD.cnet.best_path()
