"""The step's table, as the browser gets it."""

import re

import numpy as np
import pytest

import tracker
from demo.pages.inspect.page import regions
from demo.workspace.commands import handle
from demo.workspace.gates import focus_of
from tests.demo.clicks import commands_in
from tracker import Quantity
from tracker.corpora.dstc2.corpus import Corpus
from tracker.dialog.paths import best_paths
from tracker.figures.selection import Selection
from tracker.figures.svg import belief_label


def do(session, name, **fields):
    handle(session, {"do": name, "turn": session.turn, **fields})
    return regions(session)


def weights(html):
    return [float(each) for each in re.findall(r'data-weight="([^"]+)"', html)]


def bars(html):
    return [re.findall(r">([\d.]+)<", row) for row in re.findall(r'class="blocks shares">(.*?)</p>', html)]


def reads(html):
    return re.findall(r"<b>([^<]*)</b>([\d.]+)</p>", html)


def test_each_row_has_its_writes_and_what_its_states_read(session):
    cell = do(session, "select", index=0, arc=1)["cell"]
    traced = session.turn_trace.steps[2].passes[0]
    assert bars(cell) == [list(map(belief_label, row)) for row in traced.writes]
    before, *rows, pooled = reads(cell)
    assert before[0] == "none"
    assert [value for value, _ in rows[:4]] == ["thai", "thai", "italian", "italian"]
    value, belief = session.turn_trace.readout[2].beliefs.ranked("food")[0]
    assert pooled == (value, belief_label(belief))
    assert (
        f"“italian” opens the update gate on the food units: it overwrites {traced.writes[1, 1]:.0%}" in cell
    )


@pytest.mark.parametrize(
    ("typed", "shown", "arcs"),
    [
        ("(korean .4 | uh .3 | um .2 | <eps> .1) food", [0.4, 0.6], 4),
        ("(North. .5 | north .3 | south .2)", [0.8, 0.2], 3),
        ("(thai .5 | uh .2) food", [0.5, 0.5], 2),
    ],
)
def test_merged_arcs_have_one_row_of_gates_and_each_can_be_edited(session, typed, shown, arcs):
    do(session, "utterance", value=typed)
    cell = do(session, "select", index=0)["cell"]
    assert weights(cell) == pytest.approx(shown)
    assert len(bars(cell)) == len(shown)
    assert len(commands_in(cell, "remove_word")) == arcs


@pytest.mark.parametrize("name", ["cnet-gru", "cnet-bilstm"])
def test_on_real_steps_the_weights_shown_sum_to_one_and_pool_the_logits(dstc2_dir, session, name):
    corpus, merged = Corpus(dstc2_dir), 0
    session.use_model(name)
    for dialog in map(corpus.dialog, corpus.ids("dev")[:2]):
        session.show(dialog)
        for turn, traced in enumerate(session.trace.turns[:6]):
            for step in (each for each in traced.steps if each.source is not None):
                session.go_to(turn, Selection(step.source))
                assert sum(weights(regions(session)["cell"])) == pytest.approx(1, abs=1e-4)
                merged += any(len(each.arcs) > 1 for each in step.hypotheses)
                for each in step.passes:
                    mean = step.weights @ each.logits(each.activations[Quantity.STATE])
                    np.testing.assert_allclose(mean, each.logits(each.pooled_state), atol=1e-4)
    assert merged


@pytest.mark.parametrize("typed", ["(phone | address)", "(address | phone)"])
def test_a_tie_has_one_best_path(session, typed):
    drawn = do(session, "utterance", value=typed)
    cnet = session.dialog.turns[1].cnet
    assert re.findall(r'data-word="(\w+)"', drawn["stage"])[0] == "address"
    assert ">address</span>" in drawn["turns"]
    assert cnet.best_path() == best_paths(cnet, 1)[0].words == ["address"]


def test_a_label_chooses_the_slot_for_that_step_alone(session):
    cell = do(session, "ask_about", slot="pricerange")["cell"]
    assert reads(cell)[-1][0] == "cheap"
    do(session, "score", arc=0, value="0.7")
    assert focus_of(session).slot == "pricerange"
    do(session, "utterance", value="i want thai")
    assert focus_of(session).slot == "food"


def test_a_click_on_a_strip_finds_the_unit_in_either_order(session):
    food = focus_of(session).traced.lens.groups[1]
    places = int(re.search(r'data-cells="(\d+)', regions(session)["cell"])[1])
    do(session, "cell", value=places // 5)
    assert (food.label, session.unit) == ("food", food.units[0])
    assert 'data-cells="128 1"' in do(session, "order_by_number", value="true")["cell"]
    do(session, "cell", value=5)
    assert session.unit == 5


def test_an_lstm_shows_what_it_erases_and_writes_and_both_previous_states(session):
    session.use_model("cnet-bilstm")
    cell = do(session, "direction", value="backward")["cell"]
    traced = session.turn_trace.steps[2].passes[1]
    assert bars(cell)[:2] == [list(map(belief_label, each[0])) for each in (traced.erases, traced.writes)]
    before = cell[cell.index("line before") : cell.index("line labels")]
    assert re.findall(r'aria-label="([\w ]+), from', before) == ["cell state", "state"]
    assert "the forward pass adds" in cell


def test_each_part_of_a_compound_has_its_own_gates(session):
    stage = do(session, "utterance", value="moderately-priced")["stage"]
    second = commands_in(stage, "select")[-1]
    cell = do(session, second.pop("do"), **second)["cell"]
    assert "part 2 of 2" in cell and "“priced”" in cell


def test_only_a_turn_too_long_to_see_has_an_overview(session):
    assert '<div class="overview"></div>' in regions(session)["stage"]
    session.show(tracker.parse(f"{'well ' * 20} (fie .6 | thai .4) food"))
    assert session.selection.index == 20
    overview = regions(session)["stage"].split('class="overview"')[1].split('class="graph"')[0]
    assert [each["index"] for each in commands_in(overview, "select")] == list(range(22))


def test_a_top_value_under_a_half_is_not_called_a_belief(session):
    drawn = do(session, "utterance", value="(thai .3 | italian .3 | korean .4)")
    assert max(session.turn_trace.beliefs.goals["food"].values()) < 0.5
    assert "food: unsure" in drawn["verdict"]


def test_very_many_system_tokens_come_a_page_at_a_time(session):
    def shown(stage):
        return [int(each) for each in re.findall(r'class="token" data-step="(\d+)"', stage)]

    stage = do(session, "acts", value=f"inform(food={'a ' * 248})")["stage"]
    assert shown(stage) == list(range(100))
    assert "150 later" in stage
    stage = do(session, "select", part="system", index=100)["stage"]
    assert shown(stage) == list(range(100, 200))
    assert "100 earlier" in stage
    assert "50 later" in stage
