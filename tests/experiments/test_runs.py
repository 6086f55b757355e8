import os
from dataclasses import replace

import pytest

from tests.corpora.dstc2 import miniature
from tests.made_up import SMALL, random_model, tiny_model
from tracker import InputError, load_model, parse
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.inputs import Input
from tracker.experiments.grid import grid_results
from tracker.experiments.runs import Job, run, run_all
from tracker.experiments.shipping import combined, ship
from tracker.model.config import NetworkConfig
from tracker.training.recipe import Recipe


@pytest.fixture
def job(tmp_path, monkeypatch):
    monkeypatch.setenv("CNET_TRACKER_CACHE", str(tmp_path / "cache"))
    folder = miniature.write(tmp_path / "corpus", miniature.archives())
    return lambda name, seed: Job(
        name, Recipe(NetworkConfig(**SMALL), seed=seed, epochs=2), Input.CNET, folder, tmp_path
    )


def test_finished_runs_become_rows_and_are_not_trained_again(job):
    jobs = [job("1best", 1), job("lstm", 2), job("lstm", 3)]
    assert [finished for finished, _ in run_all(jobs[:2], 1)] == jobs[:2]
    rows, comparisons = grid_results(jobs)
    assert [(row.name, [each.seed for each in row.runs]) for row in rows] == [("1best", [1]), ("lstm", [2])]
    assert [(each.name, each.split) for each in comparisons] == [("lstm", "dev"), ("lstm", "test")]

    written = jobs[0].model_path.stat().st_mtime_ns
    run(jobs[0])
    assert jobs[0].model_path.stat().st_mtime_ns == written


class Fatal:
    """Ends the process that receives it."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_worker_that_dies_is_reported_not_waited_for():
    with pytest.raises(ChildProcessError, match="a training process died"):
        list(run_all([Fatal()], 1))


def test_several_runs_ship_as_one_ensemble(job, tmp_path):
    jobs = [run(job("pair", seed))[0] for seed in (1, 2)]
    row = ship(jobs, tmp_path / "pair.safetensors", Corpus(jobs[0].corpus_folder))
    assert (row.name, len(row.recipes), [each.scores.joint.n for each in row.scores]) == ("pair", 2, [3] * 4)


def test_members_with_other_words_keep_their_own_beliefs():
    paper = load_model("cnet-gru")
    models = [paper, replace(load_model("cnet-gru-everyday"), cleaning=paper.cleaning)]
    dialog = parse("user: (sushi .6 | thai .4) in the north")
    (turn,) = combined(models).trace(dialog).turns
    for model, beliefs in zip(models, turn.member_beliefs, strict=True):
        assert beliefs.goals["food"] == pytest.approx(model.track(dialog)[0].goals["food"], abs=1e-6)


def test_unlike_models_are_not_combined():
    with pytest.raises(InputError, match="must share their ontology"):
        combined([tiny_model(), random_model(NetworkConfig(**SMALL))])
