"""What a release's manual showed still works. Stored files and links have fixtures beside their readers."""

import doctest
import inspect
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

import demo.cli
import tracker
import tracker.cli
from demo.workspace.resources import MODEL_VARIABLE
from tests.corpora.dstc2 import miniature
from tests.made_up import coffee_dialogs
from tracker.formats import formats

HERE = Path(__file__).parent
PROGRAMS = {"cnet-tracker": tracker.cli.main, "cnet-demo": demo.cli.main}
FORMATS = """json text csv xlsx dstc2 woz wcn-bert kaldi srilm scf slf kaldi-lattice plf nbest nbest-json
espnet ctm transcripts whisper watson vosk azure google aws deepgram assemblyai wav npy"""


@pytest.fixture
def among_samples(tmp_path, monkeypatch):
    for folder in ("cases", "files"):
        shutil.copytree(HERE.parent / "formats" / folder, tmp_path, dirs_exist_ok=True)
    miniature.write(tmp_path / "dstc2", miniature.files("train", "dev", "test"))
    (tmp_path / "orders.txt").write_text(tracker.write(coffee_dialogs(12), "text"))
    (tmp_path / "values.json").write_text(json.dumps({"drink": ["mocha"]}))
    (tmp_path / "vocab.json").write_text(json.dumps({"<pad>": 0, "t": 1, "h": 2, "a": 3, "i": 4, "|": 5}))
    np.save(tmp_path / "frames.npy", 20 * np.eye(6, dtype=np.float32))
    monkeypatch.setenv("CNET_TRACKER_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("among_samples")
def test_the_commands_and_their_flags(monkeypatch, capsys):
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: print(*arguments))
    monkeypatch.setenv(MODEL_VARIABLE, "")
    lines = [line for line in (HERE / "commands.txt").read_text().splitlines() if line.startswith("cnet-")]
    faults = {}
    for line in lines:
        command, _, expected = line.partition(" -> ")
        words = command.split()
        monkeypatch.setattr("sys.argv", words)
        with pytest.raises(SystemExit) as exit:
            PROGRAMS[words[0]]()
        out, err = capsys.readouterr()
        if exit.value.code or any(each not in out for each in expected.split()):
            faults[command] = exit.value.code, err, [each for each in expected.split() if each not in out]
        elif "-o" in words and "--help" not in words:
            assert Path(words[words.index("-o") + 1]).stat().st_size, command
    assert lines and not faults


@pytest.mark.usefixtures("among_samples")
def test_the_python_names():
    failed, attempted = doctest.testfile(str(HERE / "python.txt"), False, optionflags=doctest.ELLIPSIS)
    assert attempted and not failed
    inspect.signature(tracker.read).bind("a.wav", recogniser="pocketsphinx", language="de", model=None)


def test_the_names_of_formats():
    assert set(FORMATS.split()) <= set(formats())


def test_the_routes_and_the_variable_that_names_the_model(monkeypatch):
    routes, navigation = [], st.navigation

    def noted(pages, **options):
        routes.extend(page.url_path for page in pages)
        return navigation(pages, **options)

    monkeypatch.setattr(st, "navigation", noted)
    monkeypatch.setenv("CNET_DEMO_MODEL", "cnet-lstm")
    app = AppTest.from_file(str(HERE.parents[1] / "demo/app.py"), default_timeout=120).run()
    assert not app.exception and app.session_state["session"].model.name == "cnet-lstm"
    assert {"", "compare", "corpus", "play", "present", "results"} <= set(routes)
