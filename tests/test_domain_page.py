"""The commands of "Your own domain" in docs/experiments.md, run as they stand."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

import tracker
from demo.workspace import resources
from tracker.cli import main

DOCS = Path(__file__).parent.parent / "docs"
PAGE = (DOCS / "experiments.md").read_text("utf-8")
*COMMANDS, APP = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).splitlines()


@pytest.mark.usefixtures("pocketsphinx")
def test_the_page_leads_from_text_and_sound_to_a_decision(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(DOCS / "cafe", tmp_path / "cafe"))

    def run(line):
        monkeypatch.setattr(sys, "argv", line.split())
        with pytest.raises(SystemExit) as exit:
            main()
        assert not exit.value.code
        return capsys.readouterr().out

    printed = {line.split()[1]: run(line) for line in COMMANDS}
    assert "hot chocolate" not in Path("train.txt").read_text()
    assert float(re.search(r"joint goals +(\S+)", printed["evaluate"])[1]) > 0.7
    assert "drink=hot chocolate" in printed["track"] and "size=large" in printed["track"]
    assert set(re.findall(r"^ +1 +\d+ +(\w+)", printed["explain"], re.MULTILINE)[:2]) == {"hot", "chocolate"}
    on_text = json.loads(run("cnet-tracker evaluate --data test.txt --model cafe.safetensors --json"))
    assert on_text["joint"]["accuracy"] > 0.9

    program, option, file = APP.split()
    assert (program, option) == ("cnet-demo", "--model")
    monkeypatch.setenv(resources.MODEL_VARIABLE, str(Path(file).resolve()))
    opening = resources.examples.__wrapped__()[0]
    beliefs = tracker.load_model(file).track(opening)[-1]
    assert {slot: beliefs.top(slot) for slot in ("drink", "size")} == dict(opening.turns[-1].goals)


def test_its_labelled_text_reads():
    dialog = tracker.parse(re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1])
    assert dialog.turns[1].system_text == "Which size?"
    assert dict(dialog.turns[1].goals) == {"drink": "latte", "size": "large"}
