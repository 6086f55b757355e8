"""What a reader assumes, and what a model has never met, reach the terminal from every command."""

import json

import pytest
from typer.testing import CliRunner

from tracker import InputError
from tracker.cli import app
from tracker.model import load_model


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_train_shows_the_readers_notes_and_takes_their_options(tmp_path):
    (data := tmp_path / "data.txt").write_text("user: кофе\ngoals: drink=кофе", "cp1251")
    train = ("train", "--data", data, "-o", tmp_path / "model", "--epochs", 1)
    assert f"note: {data}: The text is read in the encoding cp1252. (--encoding)" in run(*train).stderr
    run(*train, "--encoding", "cp1251")
    assert "кофе" in load_model(tmp_path / "model").ontology.goals["drink"]


def test_evaluate_says_how_many_turns_have_no_labels(tmp_path):
    dialogs = [
        {"turns": [{"cnet": [{"thai": 1}], key: {"food": "thai"}}]} for key in ("goals", "goal", "goal")
    ]
    (data := tmp_path / "data.json").write_text(json.dumps({"dialogs": dialogs}))
    notes = run("evaluate", "--data", data, "--model", "cnet-gru").stderr
    assert "such as 'goal', are ignored" in notes
    assert "2 of its 3 turns" in notes


def test_track_warns_of_unknown_words_and_slots(tmp_path):
    (path := tmp_path / "a.txt").write_text("system: request(price)\nuser: zorblax food")
    warned = run("track", path, "--model", "cnet-gru").stderr
    assert "50% of these words, by score: 'zorblax'" in warned
    assert "slots that the model lacks: 'price'" in warned
    path.write_text("system: request(pricerange) offer(name=cotto) inform(count=3)\nuser: cheap food")
    assert run("track", path, "--model", "cnet-gru").stderr == ""


def test_a_mistyped_dialog_file_is_not_taken_for_a_missing_corpus(tmp_path):
    with pytest.raises(InputError, match=r"typo.json: .*no such file"):
        run("evaluate", "--data", tmp_path / "typo.json")
