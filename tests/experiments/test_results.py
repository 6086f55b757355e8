"""The results file, the docs and the shipped weights tell one story."""

import pytest

from docs.make_tables import PAGES, with_tables
from tracker import load_model
from tracker.analysis.evaluation import evaluate
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.inputs import Input
from tracker.experiments.plan import GRID, SEEDS, SHIPPED
from tracker.experiments.results import Figures, recorded_results
from tracker.model.catalog import DESCRIPTIONS, weights_path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_docs_tables_are_the_results_files(page):
    text = page.read_text("utf-8")
    assert "<!-- table: " in text
    assert text == with_tables(text)


def test_the_recorded_runs_are_the_planned_ones():
    results = recorded_results()
    assert [(row.name, row.label, row.recipe, row.input) for row in results.grid] == list(GRID)
    assert {tuple(run.seed for run in row.runs) for row in results.grid} == {SEEDS}
    assert {row.name: row.recipes for row in results.shipped} == SHIPPED
    assert list(SHIPPED) == list(DESCRIPTIONS)


@pytest.mark.parametrize("row", recorded_results().shipped, ids=lambda row: row.name)
def test_evaluate_reproduces_a_shipped_models_figures(row, dstc2_dir):
    model = load_model(row.name)
    assert [each.config for each in model.members] == [each.network for each in row.recipes]
    assert weights_path(row.name).stat().st_size == row.file_bytes
    split = "test" if model.info.saw_dev else "dev"
    scores = evaluate(model, Corpus(dstc2_dir), split).scores()
    # Another processor's rounding can tip a turn or two.
    assert Figures.of(scores) == pytest.approx(row.figures(split, Input.CNET), abs=6e-4)
