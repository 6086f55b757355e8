"""A dialog file gives the beliefs that were on the screen when it was saved."""

import json
from pathlib import Path

import pytest

import tracker
from tests.cli.test_notes import run
from tracker.dialog.cleaning import Cleaning

# Version 2 of the dialog file. Never change it.
SAVED = Path(__file__).with_name("version2.json")
HOLD = tracker.Hold("forget", 1.0, units="area")


def food(*options, path=SAVED):
    return json.loads(run("track", path, "--json", *options).stdout)["dialogs"][0]["turns"][0]["goals"]


def expected(name, threshold, *changes):
    model = tracker.load_model(name).intervene(*changes)
    goals = model.track(tracker.read(SAVED)[0], cleaning=Cleaning(threshold, remove_interjections=False))[
        0
    ].goals
    return {slot: pytest.approx(values, abs=1e-6) for slot, values in goals.items()}


def test_track_uses_them_unless_told_otherwise():
    assert food() == expected("cnet-lstm", 0.45, HOLD) != expected("cnet-lstm", 0.001, HOLD)
    assert food("--threshold", 0.001) == expected("cnet-lstm", 0.001, HOLD)
    assert food("--model", "cnet-gru") == expected("cnet-gru", 0.45)


def test_convert_keeps_them(tmp_path):
    run("convert", SAVED, "-o", tmp_path / "copy.json")
    assert food(path=tmp_path / "copy.json") == food()


def test_a_file_cannot_name_a_path_or_code(tmp_path):
    (tmp_path / "a.py").write_text("raise SystemExit")
    (path := tmp_path / "a.json").write_text(SAVED.read_text().replace("cnet-lstm", f"{tmp_path}/a.py:track"))
    assert "which is not shipped" in run("track", path).stderr
    assert food(path=path) == expected("cnet-gru-everyday", 0.45)
