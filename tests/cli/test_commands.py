import json
import subprocess
import sys

import pytest

import tracker
from tests.made_up import coffee_dialogs
from tracker.cli import main

LUNCH = "user: i want (thai 0.8 | italian 0.2) food\nsystem: request(area)\nuser: north please\n"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Gives standard output, or the message of a refusal."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lunch.txt").write_text(LUNCH)

    def run_command(line, *more):
        monkeypatch.setattr(sys, "argv", ["cnet-tracker", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code or capsys.readouterr().out

    return run_command


def test_track_gives_the_librarys_beliefs(run):
    (dialog,) = json.loads(run("track lunch.txt --json --threshold 0.3"))["dialogs"]
    beliefs = tracker.load_model().track(tracker.read("lunch.txt")[0], 0.3)
    assert dialog == {
        "id": "lunch",
        "turns": [{"goals": each.goals, "requests": each.requests} for each in beliefs],
    }
    assert "area=north" in run("track lunch.txt").splitlines()[-1]


def test_explain_counts_from_one_and_sums_to_the_logit(run):
    found = json.loads(run("explain lunch.txt --slot food --json"))
    assert (found["slot"], found["value"], found["turn"]) == ("food", "thai", 2)
    total = found["bias"] + sum(each["contribution"] for each in found["hypotheses"])
    assert total == pytest.approx(found["logit"], abs=1e-3)
    (thai,) = (each for each in found["hypotheses"] if each["word"] == "thai")
    assert (thai["turn"], thai["step"], thai["score"]) == (1, 3, pytest.approx(0.8))
    assert thai["removal_effect"] == pytest.approx(-found["belief"], abs=0.02)
    assert list(thai["writes"]) == ["area", "food", "pricerange", "requests"]
    assert max(thai["writes"], key=thai["writes"].get) == "food"
    assert thai["state_reads"]["value"] == "thai"
    both_ways = json.loads(run("explain lunch.txt --slot phone --model cnet-bilstm --json"))["hypotheses"][0]
    assert both_ways["erases"].keys() == both_ways["backward"]["writes"].keys() == thai["writes"].keys()
    assert "italian wins" in run("explain lunch.txt --slot food --value italian --turn 1 --flip")


def test_train_evaluate_and_track_on_a_users_own_dialogs(run, tmp_path):
    (tmp_path / "coffee.json").write_text(tracker.write(coffee_dialogs(20), "json"))
    sizes = "--embedding 32 --dense 64 --state 32 --combination 32 --epochs 20 --learning-rate 0.01"
    assert "cnet-BiLSTM" in run(
        f"train --data coffee.json -o coffee.safetensors --cell lstm --bidirectional {sizes}"
    )
    assert not list(tmp_path.glob("*.checkpoint"))
    scores = json.loads(run("evaluate --data coffee.json --model coffee.safetensors --json"))
    assert scores["joint"]["n"] == 60 and scores["joint"]["accuracy"] > 0.8
    assert "drink=" in run("track coffee.json --model coffee.safetensors")
    assert "but the labels are for drink, size" in run("evaluate --data coffee.json")


def test_score_agrees_with_evaluate_on_its_tracker_output_file(run, dstc2_dir):
    evaluated = json.loads(run("evaluate --split dev --trackfile out.json --json --data", dstc2_dir))
    scored = json.loads(run("score out.json --json --data", dstc2_dir))
    for name in ("joint", "requests"):
        assert scored[name] == pytest.approx(evaluated[name], abs=1e-6)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("track missing.txt", "missing.txt: no such file"),
        ("track lunch.txt --model lunch.txt", "lunch.txt: this is not a safetensors file"),
        ("track lunch.txt --threshold 2", "threshold must be from 0 to 1"),
        ("explain lunch.txt --slot drink", "there is no slot 'drink'"),
        ("explain lunch.txt --slot food --turn 3", "there is no turn 3"),
        ("train --data lunch.txt -o m.safetensors", "lunch.txt: no turn has gold goals"),
        ("train --data . -o m.safetensors", "DSTC2 is not here"),
        ("train --data . -o m.safetensors --state 0", "the state size must be from 1"),
        ("train -o m.safetensors --like ensemble", "--like: 'ensemble' is not one of cnet-gru-everyday"),
        ("train -o .", "this is a folder"),
    ],
)
def test_a_refusal_is_one_line_with_its_cause(run, line, cause):
    message = run(line)
    assert message.startswith("error: ") and cause in message and "\n" not in message


def test_reading_and_converting_never_import_torch(tmp_path):
    (tmp_path / "lunch.txt").write_text(LUNCH)
    code = "import sys, tracker.cli; tracker.write(tracker.read('lunch.txt')); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True) == "False\n"


def test_evaluate_against_another_model_gives_the_lead_and_its_interval(run, tmp_path):
    """Only a model that reads the whole cnet can find the second-best word."""
    turns = ("user: (the .55 | thai .45) food\ngoals: food=thai", "user: korean food\ngoals: food=korean")
    (tmp_path / "calls.txt").write_text("\n".join(f"dialog: {n}\n{turns[n % 2]}" for n in range(100)))
    command = "evaluate --data calls.txt --model cnet-gru --against"
    found = json.loads(run(f"{command} 1best-gru --json"))
    lead = found["against"]
    assert (found["joint"]["accuracy"], lead["scores"]["joint"]["accuracy"]) == (1, 0.5)
    assert (lead["model"], lead["dialogs"], lead["difference"]) == ("1best-gru", 100, 0.5)
    assert (lead["low"], lead["high"]) == pytest.approx((0.4, 0.6), abs=0.011)
    assert "cnet-gru minus 1best-gru: +50.00 points" in run(f"{command} 1best-gru")
    assert "no difference is established" in run(f"{command} cnet-gru")
    (tmp_path / "calls.txt").write_text(turns[0])
    assert "An interval needs more than one dialog" in run(f"{command} 1best-gru")


@pytest.mark.parametrize(("line", "missing"), [("track", "argument"), ("explain lunch.txt", "option")])
def test_a_command_says_what_is_missing(run, capsys, line, missing):
    assert run(line) == 2
    assert f"Missing {missing}" in capsys.readouterr().err
