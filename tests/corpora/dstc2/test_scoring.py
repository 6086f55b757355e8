import csv
import json

import pytest

from tests.conftest import unavailable
from tests.corpora.dstc2 import miniature
from tracker import InputError
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.dstc2.trackfile import read_trackfile, score_trackfile
from tracker.formats import Source


def test_the_official_scorers_figures_are_reproduced(dstc2_dir):
    check = dstc2_dir / "scorer-check"
    if not check.is_dir():
        unavailable("DSTC2_DIR has no scorer-check folder")
    rows = csv.reader((check / "focus_dev.score.csv").read_text().splitlines(), skipinitialspace=True)
    official = {(row[0], row[1]): (int(row[4]), row[5]) for row in rows if row[2:4] == ["2", "a"]}
    tracked = read_trackfile(Source.open(check / "focus_dev.track.json.gz"))
    scores = score_trackfile(tracked, Corpus(dstc2_dir)).scores()
    goals = {f"goal.{slot}": metric for slot, metric in scores.goals.items()}
    for name, metric in {"goal.joint": scores.joint, "requested.all": scores.requests, **goals}.items():
        assert (metric.n, f"{metric.accuracy:.7f}") == official[name, "acc"]
        assert (metric.n, f"{metric.l2:.7f}") == official[name, "l2"]


@pytest.fixture
def score(tmp_path, monkeypatch):
    monkeypatch.setenv("CNET_TRACKER_CACHE", str(tmp_path))
    corpus = Corpus(miniature.write(tmp_path, miniature.archives()))

    def run(turn, count=4, id="call-dev", encoding="utf-8"):
        turns = [{"goal-labels": {}, "requested-slots": {}, **turn}] * count
        text = json.dumps({"dataset": "dstc2_dev", "sessions": [{"session-id": id, "turns": turns}]})
        return score_trackfile(read_trackfile(Source("out.json", text.encode(encoding))), corpus).scores()

    return run


@pytest.mark.parametrize(
    ("turn", "accuracy", "l2"),
    [
        ({}, 0, 2),
        ({"goal-labels": {"food": {"dontcare": 0.6}}}, 1, 0.32),
        ({"goal-labels": {"food": {"dontcare": 0.4}}}, 0, 0.72),
        ({"goal-labels": {"food": {"dontcare": 3, "thai": 1}}}, 1, 0.125),
        ({"goal-labels": {"food": {"dontcare": 1}, "area": {"north": 0.25}}}, 1, 0.125),
        ({"goal-labels-joint": [{"slots": {"food": "dontcare"}, "score": 0.6}]}, 1, 0.32),
        # The official scorer takes `none` for a value like any other, and keeps each joint hypothesis apart.
        ({"goal-labels": {"food": {"dontcare": 1}, "area": {"none": 1}}}, 0, 2),
        ({"goal-labels": {"food": {"dontcare": 0.4, "none": 0.3}}}, 1, 0.54),
        (
            {
                "goal-labels-joint": [
                    {"slots": {"food": "dontcare"}, "score": 0.4},
                    {"slots": {}, "score": 0.3},
                ]
            },
            1,
            0.54,
        ),
    ],
)
def test_joint_goals(score, turn, accuracy, l2):
    joint = score(turn).joint
    assert (joint.accuracy, joint.l2, joint.n) == (accuracy, pytest.approx(l2), 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_requests(score, encoding):
    requests = score({"requested-slots": {"phone": 0.9}}, encoding=encoding).requests
    assert (requests.accuracy, requests.l2, requests.n) == (1, pytest.approx(0.02), 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"turn": {}, "count": 3}, "has 3 turns, but the call has 4"),
        ({"turn": {}, "id": "other"}, "'other' is not in dstc2_dev"),
        ({"turn": {"goal-labels": {"food": {"thai": -1}}}}, r"sessions\[0\].turns\[0\].goal-labels"),
    ],
)
def test_a_bad_file_is_refused(score, arguments, cause):
    with pytest.raises(InputError, match=cause):
        score(**arguments)
