import base64
import io
import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import tracker
from demo.screens.inspect.panels import charts
from demo.workspace.resources import shared_model
from tracker.beliefs import Beliefs
from tracker.dialog import Cnet, Dialog, Turn
from tracker.dialog.acts import parse_acts
from tracker.dialog.cleaning import Reason
from tracker.figures.beliefs import BeliefMarks, shown_values
from tracker.figures.graph import Colouring, Marks
from tracker.figures.groups import GAP, grouped_order
from tracker.figures.layout import columns_of, place, wrap
from tracker.figures.pictures import beliefs_picture, gates_picture, graph_picture, reference_arcs
from tracker.figures.selection import Belief
from tracker.figures.strips import colours, ramp_of
from tracker.figures.svg import belief_label
from tracker.figures.theme import DARK, LIGHT
from tracker.model import shipped_models

DRIFTING = "user: (how .85 | <eps> .15) about (changes .48 | chinese .44 | italian .08) (food .92 | good .08)"
SVG = "{http://www.w3.org/2000/svg}"


def traced(steps, model="cnet-gru"):
    turn = Turn(Cnet.from_scores(steps), parse_acts("request(food)"))
    return shared_model(model).trace(Dialog("test", (turn,)))


def parsed(drawing):
    return ElementTree.fromstring(drawing.svg(LIGHT, "test"))


def texts(element):
    return [each.text for each in element.iter(f"{SVG}text")]


def of_class(element, name):
    return [each for each in element.iter() if name in each.get("class", "").split()]


def test_the_graph_has_a_labelled_arc_for_each_hypothesis_best_first():
    trace = traced([{"italian": 0.3, "thai": 0.6, "<eps>": 0.1}, {"zzyzx": 1.0}])
    arcs = of_class(parsed(graph_picture(trace, 0, LIGHT)), "arc")
    assert list(map(texts, arcs)) == [
        ["thai", ".60"],
        ["italian", ".30"],
        ["ε", ".10"],
        ["?", "zzyzx", "1.00"],
    ]


def test_ghosts_are_what_cleaning_dropped():
    faint = {f"w{index}": 0.0001 for index in range(5)}
    trace = traced([{"uh": 1.0}, {"<eps>": 1.0}, {"thai": 0.9995, **faint}])
    columns = columns_of(trace, 0)
    assert [(each.source, len(each.arcs)) for each in columns] == [(0, 1), (2, 1)]
    assert columns[0].arcs[0].dropped is Reason.INTERJECTION
    assert [len(each.arcs) for each in columns_of(trace, 0, all_ghosts=True)] == [1, 1, 6]


@pytest.mark.parametrize("word", ["<img/src=x/onerror=alert(1)>", "a&b\"c'", "泰国菜", "مطعم", "bell\x07"])
def test_any_word_stays_text(word):
    trace = traced([{"thai": 1.0, word: 0.0}])
    picture = parsed(graph_picture(trace, 0, DARK))
    assert word.replace("\x07", "\ufffd") in texts(picture)
    assert not any("img" in each.tag for each in picture.iter())


def test_chart_labels_stay_text():
    figure = charts.beliefs_by_word(traced([{"<b>bold": 1.0}]), 0, "food", LIGHT)
    assert figure.layout.xaxis.ticktext[-1] == "&lt;b&gt;bold"


def test_a_long_turn_wraps_with_no_overlap():
    trace = traced([{"thai": 0.5, "australasian" * (1 + index % 2): 0.5} for index in range(692)])
    rows = wrap(place(columns_of(trace, 0)), 1000)
    assert sum(map(len, rows)) == 692
    assert all(row[-1].left + row[-1].width <= 1000 for row in rows)
    assert all(one.left + one.width == two.left for row in rows for one, two in itertools.pairwise(row))


def test_colouring_reaches_system_tokens_and_is_also_written():
    marks = Marks(colouring=Colouring({(1, 0): -0.5, (2, 0): 2.0}, "for thai"))
    picture = parsed(graph_picture(traced([{"thai": 1.0}]), 0, LIGHT, marks))
    assert [texts(each) for each in of_class(picture, "contribution")] == [["−0.50"], ["+2.00"]]


def test_under_each_step_are_its_writes_and_what_it_changed():
    trace = traced([{"thai": 0.9, "italian": 0.1}, {"restaurant": 1.0}, {"phone": 1.0}])
    columns = of_class(parsed(graph_picture(trace, 0, LIGHT)), "readout")
    assert [[label.split()[1] for label in texts(each)] for each in columns] == [["thai"], [], ["phone"]]
    for column, step in zip(columns, trace.turns[0].steps[-3:], strict=True):
        drawn = "".join(each.get("d") for each in of_class(column, "writes"))
        bars = sorted((float(y), float(length)) for y, length in re.findall(r" (\d+)h([\d.]+)", drawn))
        assert [length / 28 for _, length in bars] == pytest.approx(step.writes(), abs=0.001)


def test_a_row_that_has_drifted_ends_on_the_turns_belief():
    trace = shared_model("cnet-gru").trace(
        tracker.parse("user: cheap restaurant in the south part of town\nsystem: request(food)\n" + DRIFTING)
    )
    *_, telling, last = map(texts, of_class(parsed(graph_picture(trace, 1, LIGHT)), "readout"))
    assert any(label.startswith("→ chinese") for label in telling)
    assert last == [f"→ {belief_label(trace.turns[1].beliefs.goals['food']['chinese'])}"]


def test_the_transcript_marks_its_words():
    cnet = Cnet.from_scores([{"the": 0.6, "thai": 0.4}, {"<eps>": 0.9, "a": 0.1}, {"food": 1.0}])
    assert reference_arcs(Turn(cnet, transcript="thai food")) == {1, 4}


@pytest.mark.parametrize("model", shipped_models())
@pytest.mark.parametrize("grouped", [True, False])
def test_the_strips_hold_every_traced_quantity_grouped_or_in_the_given_order(model, grouped):
    step = traced([{"thai": 0.6, "italian": 0.4}], model).turns[0].steps[-1]
    order = None if grouped else list(reversed(range(len(step.passes[0].previous_state))))
    images = [
        np.array(Image.open(io.BytesIO(base64.b64decode(each.get("href").split(",")[1]))))[0, :, :3]
        for each in parsed(gates_picture(step, LIGHT, order=order, unit=3)).iter(f"{SVG}image")
    ]
    for each in step.passes:
        places = np.array(order or grouped_order(each.lens))
        for quantity, values in (*each.previous.items(), *each.activations.items(), *each.pooled.items()):
            for vector in np.atleast_2d(values):
                shades = colours(vector[places], ramp_of(quantity, LIGHT), gate=quantity.is_gate)
                expected = shades * (places != GAP)[:, None]
                assert any(np.array_equal(image, expected) for image in images)


def test_belief_bars_make_room_for_what_matters():
    now = Beliefs({"food": {"a": 0.5, "b": 0.3, "c": 0.1, "d": 0.06, "e": 0.04}}, {"phone": 0.2})
    before = Beliefs({"food": {"a": 0.0, "b": 0.3, "c": 0.1, "d": 0.0, "e": 0.6}}, {"phone": 0.2})
    marks = BeliefMarks(before, selected=Belief("food", "d"))
    assert shown_values(now, "food", marks, 3) == ["a", "d", "e"]
    bars = of_class(parsed(beliefs_picture(now, LIGHT, marks)), "belief")
    assert [len(of_class(bar, "tick")) for bar in bars] == [1, 1, 1, 0]


def test_charts_hold_the_traced_numbers():
    trace = traced([{"thai": 0.6, "italian": 0.4}, {"food": 1.0}])
    turn = trace.turns[0]
    curves = {each.name: each.y for each in charts.beliefs_by_word(trace, 0, "food", LIGHT).data}
    assert list(curves["thai"]) == [each.beliefs.goals["food"]["thai"] for each in turn.readout]
    heatmap = charts.pooled_states(trace, range(1), LIGHT).data[0]
    units = [int(name.removeprefix("unit ")) - 1 for name in heatmap.y]
    assert sorted(units) == list(range(128)) != units
    assert np.array_equal(heatmap.z[:, -1], turn.steps[-1].passes[0].pooled_state[units])
