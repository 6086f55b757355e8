"""What explanations and corpus scoring cost: python -m tests.benchmarks.explanations"""

import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.timing import median_dialog, medians
from tracker import Cnet, explain, load_model, score_curve
from tracker.corpora.dstc2.corpus import Corpus
from tracker.dialog.edits import with_cnet
from tracker.training.loop import use_one_thread

TWENTY = Cnet.from_scores(
    dict(zip(step.split(), (0.6, 0.2, 0.15, 0.05), strict=True))
    for step in (
        "i a the <eps>",
        "want what one <eps>",
        "cheap chip the a",
        "thai the italian a",
        "food for foot a",
    )
)


def one_decision(corpus):
    """The first turn is the worst case, since every later turn is run again for each variant."""
    model = load_model("cnet-gru")
    dialog, steps = median_dialog(model, corpus.dialogs("dev"))
    print(f"median dialog: {len(dialog.turns)} turns, {steps} steps")
    for label, turn in (("first", 0), ("last", len(dialog.turns) - 1)):
        changed = with_cnet(dialog, turn, TWENTY)
        jobs = {
            "track": partial(model.track, changed),
            "contributions": partial(explain, model, changed, "food", removals=False),
            "with removals": partial(explain, model, changed, "food", removals={turn}),
            "curve": partial(score_curve, model, changed, "food", turn, 12),
        }
        times = medians(jobs, 60)
        once = times.pop("track")
        ratios = ", ".join(f"{name} {seconds / once:.1f}" for name, seconds in times.items())
        print(f"20 hypotheses in the {label} turn, in forward passes of {once * 1000:.1f} ms: {ratios}")


def whole_split(corpus):
    corpus.ids("test")
    command = [Path(sys.executable).with_name("cnet-tracker"), "evaluate", "--split", "test"]
    started = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    print(f"evaluate, cached test split: {time.perf_counter() - started:.1f} s, {usage.ru_maxrss >> 10} MB")


def growth(corpus):
    model, dialogs = load_model("cnet-gru"), corpus.dialogs("dev")[:150]
    jobs = {times: partial(lambda many: list(model.track_many(many)), dialogs * times) for times in (1, 10)}
    seconds = medians(jobs, 3)
    print(f"ten times the dialogs take {seconds[10] / seconds[1]:.1f} times as long")


if __name__ == "__main__":
    use_one_thread()
    dstc2 = Corpus()
    whole_split(dstc2)
    one_decision(dstc2)
    growth(dstc2)
