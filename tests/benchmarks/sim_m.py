"""Sim-M as a user's own domain: `python -m tests.benchmarks.sim_m FOLDER [text|words|corrupted]…`.

FOLDER has Sim-M's train.json and dev.json, gzipped or not. Every model is made and scored by the documented
commands, and the time is the CPU time of the whole `train` command.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tracker import Cnet, Dialog, Turn, write
from tracker.dialog import Act
from tracker.formats import Source

SEEDS = (1, 2, 3)


def dialogs(folder, split, with_acts):
    def act(each):
        return Act(each["type"].lower(), ((each["slot"], each.get("value")),) if "slot" in each else ())

    def turn(each):
        return Turn(
            Cnet.from_text(" ".join(each["user_utterance"]["tokens"])),
            tuple(map(act, each.get("system_acts", ()))) if with_acts else (),
            each.get("system_utterance", {}).get("text", ""),
            goals=tuple((goal["slot"], goal["value"]) for goal in each["dialogue_state"]),
        )

    records = json.loads(Source.open(next(folder.glob(f"{split}.json*"))).data)
    return [Dialog(each["dialogue_id"], tuple(map(turn, each["turns"]))) for each in records]


def prepare(folder, work):
    """The list of values is made from the labels of both splits, as a cinema would know its own films."""
    values = {}
    for split in ("train", "dev"):
        for kind in ("words", "text"):
            made = dialogs(folder, split, with_acts=kind == "text")
            (work / f"{kind}-{split}.json").write_text(write(made), encoding="utf-8")
        for slot, value in (goal for dialog in made for turn in dialog.turns for goal in turn.goals):
            values.setdefault(slot, set()).add(value)
    (work / "values.json").write_text(json.dumps({slot: sorted(each) for slot, each in values.items()}))


def run(work, line):
    """What the command prints, and its CPU time. Both are kept, so that a run can be taken up again."""
    kept = work / f"{line.replace(' ', '_')}.out"
    if not kept.exists():
        before = sum(os.times()[2:4])
        command = [sys.executable, "-c", "from tracker.cli import main; main()", *line.split()]
        printed = subprocess.run(command, cwd=work, capture_output=True, text=True, check=True).stdout
        kept.write_text(json.dumps([printed, sum(os.times()[2:4]) - before]))
    return json.loads(kept.read_text())


def train(work, kind, seed, *options):
    name = f"{kind}{seed}{''.join(options)}.safetensors"
    line = ["train --data", f"{kind}-train.json --values values.json --seed {seed} -o {name}", *options]
    return name, run(work, " ".join(line))[1]


def scores(work, kind, name, *options):
    line = [f"evaluate --data {kind}-dev.json --model {name} --json", *options]
    return json.loads(run(work, " ".join(line))[0])


def report(label, figures, unit=".3f"):
    each = ", ".join(format(figure, unit) for figure in figures)
    print(f"{label}: {statistics.mean(figures):{unit}} ({each})", flush=True)


def text(work, kind, seeds):
    models = [train(work, kind, seed) for seed in seeds]
    report(f"{kind}, joint accuracy", [scores(work, kind, name)["joint"]["accuracy"] for name, _ in models])
    report(f"{kind}, seconds", [seconds for _, seconds in models], ".0f")


def corrupted(work, seeds):
    for seed, split in enumerate(("train", "dev"), 1):
        run(work, f"corrupt text-{split}.json --word-error-rate 0.25 --seed {seed} -o noisy-{split}.json")
    results = []
    for seed in seeds:
        (cnet, _), (twin, _) = train(work, "noisy", seed), train(work, "noisy", seed, "--best-path")
        results.append(scores(work, "noisy", cnet, "--against", twin))
        print(
            "  seed {}: {difference:+.3f} ({low:+.3f} to {high:+.3f})".format(seed, **results[-1]["against"])
        )
    report("25% word errors, cnet", [each["joint"]["accuracy"] for each in results])
    report("25% word errors, 1-best", [each["against"]["scores"]["joint"]["accuracy"] for each in results])


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", default=["text", "words", "corrupted"])
    parser.add_argument("--seeds", nargs="+", type=int, default=SEEDS)
    parser.add_argument("--keep", type=Path, help="A folder for the files and models, to go on from.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        prepare(options.folder, work := options.keep or Path(scratch))
        for part in options.parts:
            if part == "corrupted":
                corrupted(work, options.seeds)
            else:
                text(work, part, options.seeds)


if __name__ == "__main__":
    main()
