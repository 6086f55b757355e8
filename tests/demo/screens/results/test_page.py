"""The Results page and the talk's results show the recorded figures, whichever of them exist."""

import re
from xml.etree import ElementTree

import pytest
from streamlit.testing.v1 import AppTest

from demo.kit.wording import HEADLINE, finding
from demo.screens.present.scenes import results as scene
from demo.screens.results.charts import gain_chart, grid_chart, shipped_chart
from demo.workspace.talk import talk_of
from tracker.corpora.inputs import Input
from tracker.corpora.scoring import Metric, Scores
from tracker.experiments.results import (
    Comparison,
    GridRow,
    GridRun,
    Results,
    ShippedRow,
    ShippedScore,
    recorded_results,
)
from tracker.figures.theme import LIGHT
from tracker.model.catalog import DESCRIPTIONS
from tracker.training.recipe import Recipe


def scores(joint):
    return Scores(Metric(joint, 1 - joint, 10), Metric(0.95, 0.1, 10), {})


def grid_row(name, input, *joints):
    runs = (
        GridRun(seed, {"dev": scores(each - 0.1), "test": scores(each)}) for seed, each in enumerate(joints)
    )
    return GridRow(name, name, input, Recipe(), tuple(runs))


def shipped_row(name, splits):
    figures = ((Input.CNET, 0.611), (Input.FUSED, 0.822))
    recorded = (ShippedScore(input, split, scores(joint)) for input, joint in figures for split in splits)
    return ShippedRow(name, 1, 1234, (Recipe(with_dev="dev" not in splits),), tuple(recorded))


MADE_UP = Results(
    grid=(
        grid_row("1best", Input.ONE_BEST, 0.5, 0.5),
        grid_row(HEADLINE, Input.CNET, 0.55, 0.6, 0.65),
        grid_row("transcript", Input.TRANSCRIPT, 0.9),
    ),
    comparisons=(Comparison(HEADLINE, "1best", "test", 0.1, 0.08, 0.12),),
    shipped=(shipped_row("plain", ("dev", "test")), shipped_row("greedy", ("test",))),
)


def page_script(results):
    from demo.host.visitor import current_session
    from demo.screens.results.page import results_page

    results_page(current_session(), results)


def shown(results):
    """The page's prose, and its tables as {name: {model: [cell, …]}}."""
    page = AppTest.from_function(page_script, args=(results,), default_timeout=120).run()
    assert not page.exception
    bodies = (each.proto.body for each in page.get("html"))
    tables = {
        table.get("data-table"): {
            row[0].text: [" ".join(cell.itertext()) for cell in row[1:]] for row in table.find(".//tbody")
        }
        for table in (ElementTree.fromstring(body) for body in bodies if "data-table" in body)
    }
    return " ".join(each.value for each in page.markdown), tables


def texts(drawing):
    return list(ElementTree.fromstring(drawing.svg(LIGHT, "")).itertext())


def printed(chart):
    layout = chart.plot(LIGHT).layout
    numbers = (part.strip() for row in layout.yaxis2.ticktext for part in re.split("<[^>]+>", row))
    return [layout.xaxis.title.text, *numbers]


def figures_of(scores):
    return scores.joint.accuracy, scores.joint.l2, scores.requests.accuracy


def test_the_page_shows_every_figure_of_the_results_file():
    results = recorded_results()
    prose, tables = shown(results)
    assert results.grid
    for row in results.grid:
        by_seed = [
            [each for split in ("dev", "test") for each in figures_of(run.scores[split])] for run in row.runs
        ]
        for cell, values in zip(tables["grid"][row.label][2:], zip(*by_seed, strict=True), strict=True):
            expected = [sum(values) / len(values), *([min(values), max(values)] if len(values) > 1 else [])]
            assert list(map(float, re.findall(r"\d\.\d+", cell))) == pytest.approx(expected, abs=0.00051)
    for row in results.shipped:
        for each in row.scores:
            cells = tables[each.input][row.name]
            assert (cells[2:5] if each.split == "dev" else cells[-3:]) == [
                f"{value:.3f}" for value in figures_of(each.scores)
            ]
    assert "somewhat optimistic" in prose
    assert "after reading a sample of test errors" in prose


def test_a_model_that_has_seen_dev_has_no_dev_figures_and_the_page_says_why():
    prose, tables = shown(MADE_UP)
    assert tables["cnet"]["greedy"] == ["1", "1,234", "trained on dev", "0.611", "0.389", "0.950"]
    assert "no dev figures for greedy: dev was part of the training data" in prose
    assert [row.label for row in shipped_chart(MADE_UP, Input.CNET, "dev", "joint").rows] == ["plain"]


@pytest.mark.parametrize(
    ("input", "name", "own", "other"),
    [(Input.CNET, "batch cnet", "0.611", "0.822"), (Input.FUSED, "fused cnet", "0.822", "0.611")],
)
def test_a_chart_names_its_input_and_has_no_figure_of_the_other(input, name, own, other):
    labels = printed(shipped_chart(MADE_UP, input, "test", "joint"))
    assert f"Joint accuracy on test, given the {name}" in labels
    assert own in labels
    assert other not in labels


def test_charts_print_means_ranges_and_intervals():
    assert {"0.500", "0.450–0.550", "one seed"} <= set(printed(grid_chart(MADE_UP.grid, "dev", "joint")))
    assert {"+10.0", "+8.0 to +12.0"} <= set(printed(gain_chart(MADE_UP, "test")))


@pytest.mark.parametrize("narrow", [False, True])
def test_a_dot_has_its_rows_label_and_interval(narrow):
    plot = grid_chart(MADE_UP.grid, "test", "joint").plot(LIGHT, narrow)
    dot = plot.data[1]
    assert (*dot.x, *dot.error_x.arrayminus, *dot.error_x.array) == pytest.approx((0.6, 0.05, 0.05))
    labels = [each.text for each in plot.layout.annotations] if narrow else plot.layout.yaxis.ticktext
    assert HEADLINE in labels[dot.y[0]] and "0.550–0.650" in dot.hovertext


def test_the_page_says_what_the_ensemble_is():
    _, tables = shown(Results(shipped=(shipped_row("ensemble", ("test",)),)))
    assert tables["models"]["ensemble"][0] == DESCRIPTIONS["ensemble"]


@pytest.mark.parametrize(
    ("interval", "phrase"),
    [((0.02, 0.01, 0.03), "beats"), ((0.02, -0.001, 0.04), "too close"), ((-0.02, -0.03, -0.01), "trails")],
)
def test_a_gain_is_claimed_only_if_its_interval_excludes_zero(interval, phrase):
    assert phrase in finding(Comparison(HEADLINE, "1best", "test", *interval))


@pytest.fixture
def talk(session):
    return talk_of(session)


def test_the_talk_gives_the_same_figures(monkeypatch, talk):
    monkeypatch.setattr(scene, "recorded_results", lambda: MADE_UP)
    gains, limits = scene.gains(talk), scene.limits(talk)
    assert gains.title == "On DSTC2, the cnet-GRU beats the 1-best by 10.0 points"
    assert {"0.500", "0.600", "0.900", "+8.0 to +12.0"} <= set(texts(gains.figure(LIGHT)))
    assert "batch recogniser" in gains.note
    assert "closes 25% of the gap" in limits.finding
    assert "somewhat optimistic" in limits.aside


@pytest.mark.parametrize("results", [Results(), Results(grid=MADE_UP.grid[1:2])])
def test_missing_rows_leave_gaps_and_no_claims(monkeypatch, talk, results):
    monkeypatch.setattr(scene, "recorded_results", lambda: results)
    prose, _ = shown(results)
    assert "not recorded yet" in prose
    assert "beats" not in prose
    assert scene.gains(talk).title == "Results on DSTC2"
    assert not scene.limits(talk).finding
