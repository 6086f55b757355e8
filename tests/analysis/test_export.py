import csv
import io

import numpy as np
import pytest

from tests.analysis.conftest import CONFIG
from tests.analysis.dialogs import turn
from tests.made_up import random_model
from tracker import Cnet, Dialog, Quantity, Turn, explain
from tracker.analysis import Collection, attributions_csv, rows, survey, table_csv, trace_npz
from tracker.model.config import CellKind, NetworkConfig

LUNCH = Dialog(
    "lunch", (turn("north"), turn("(thai 0.6 | italian 0.4) food", "thai", system="request(food)"))
)


def lines_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_the_table_has_a_line_for_each_slot(dictated):
    found = survey(dictated(("none", 1), ("italian", 0.75)), Collection.of([LUNCH]))
    lines = lines_of(table_csv(rows(found)))
    assert [(each["turn"], each["slot"], each["right"]) for each in lines] == [
        ("1", "food", "1"),
        ("1", "area", "1"),
        ("2", "food", "0"),
        ("2", "area", "0"),
    ]
    assert [each["slot_right"] for each in lines] == ["1", "1", "0", "1"]
    wrong = [lines[2][name] for name in ("best_path", "value", "belief", "gold", "cause")]
    assert wrong == ["thai food", "italian", "0.75", "thai", "There, but lost"]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_users_text_stays_text(model, text):
    dialog = Dialog(text, (Turn(Cnet.from_text(text), transcript=f"crêpe;{text}"),))
    table = table_csv(rows(survey(model, Collection.of([dialog]))))
    assert (lines_of(table)[0]["dialog"], lines_of(table)[0]["best_path"]) == (f"'{text}", f"'{text}")
    assert table.startswith("\ufeff")
    assert f'"crêpe;{text}"' in table
    for line in lines_of(attributions_csv([(dialog.id, explain(model, dialog, "food"))])):
        assert line["dialog"] == f"'{text}"
        assert not line["word"].startswith(("=", "+", "-", "@"))


def test_attributions_sum_to_the_logit(model):
    found = explain(model, LUNCH, "food", "thai")
    lines = lines_of(attributions_csv([("lunch", found)]))
    assert [(each["part"], each["turn"], each["step"], each["word"]) for each in lines[:5]] == [
        ("bias", "", "", ""),
        ("user", "1", "1", "north"),
        ("system", "2", "", "request()"),
        ("system", "2", "", "food:"),
        ("user", "2", "1", "thai"),
    ]
    assert sum(float(each["contribution"]) for each in lines) == pytest.approx(found.logit, abs=1e-3)
    assert float(lines[4]["removal_effect"]) == pytest.approx(found.hypotheses[3].removal_effect, rel=1e-5)


def test_a_trace_loads_without_pickle():
    trace = random_model(NetworkConfig(**CONFIG, cell=CellKind.LSTM, bidirectional=True)).trace(LUNCH)
    arrays = dict(np.load(io.BytesIO(trace_npz(trace)), allow_pickle=False))
    assert arrays["hypothesis_word"].tolist() == ["north", "request()", "food:", "thai", "italian", "food"]
    assert arrays["hypothesis_step"].tolist() == [0, 1, 2, 3, 3, 4]
    assert arrays["step_turn"].tolist() == [0, 1, 1, 1, 1]
    assert arrays["step_source"].tolist() == [0, -1, -1, 0, 1]
    backward = trace.turns[1].steps[2].passes[1]
    np.testing.assert_array_equal(arrays["backward_forget"][3:5], backward.activations[Quantity.FORGET])
    np.testing.assert_array_equal(arrays["backward_pooled_cell"][3], backward.pooled[Quantity.CELL])
    assert arrays["write_slot"].tolist() == ["food", "area", "requests"]
    np.testing.assert_array_equal(arrays["backward_writes"][3:5], backward.writes)
    np.testing.assert_array_equal(arrays["backward_erases"][3:5], backward.erases)
    (column,) = np.flatnonzero((arrays["output_slot"] == "food") & (arrays["output_value"] == "thai"))
    assert arrays["beliefs"][1, column] == trace.turns[1].beliefs.goals["food"]["thai"]
