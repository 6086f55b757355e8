import json

import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

import tracker
from tracker import InputError, load_tracker
from tracker.beliefs import Ontology
from tracker.cli import app

ONTOLOGY = Ontology.of({"area": ["north", "south"], "food": ["thai", "north american"]}, ["phone", "addr"])
LUNCH = replace(
    tracker.parse(
        "user: (tie .6 | thai .4) food\ngoals: food=thai\n"
        "user: in the north\ngoals: food=thai, area=north\n"
        "user: thanks\ngoals: food=thai, area=north"
    ),
    id="lunch",
)


def run(line):
    return CliRunner().invoke(app, line, catch_exceptions=False)


def tracked(function, dialog=LUNCH, **options):
    return load_tracker(function, ONTOLOGY).track(dialog, **options)


def test_an_answer_becomes_whole_beliefs():
    answers = [
        {"Food": "THAI", "area": {"north": 0.7, "none": 0.1}, "requests": ["phone"]},
        {"food": {"cuban": 0.9, "thai": 0.6}, "area": None, "seats": "two"},
        {"goals": {"area": {"south": 0.5}}, "requests": {"addr": 0.25}},
    ]
    first, second, third = tracked(lambda dialog: iter(answers))
    assert (first.top("food"), first.top("seats")) == ("thai", "none")
    assert first.goals["area"] == pytest.approx({"north": 0.7, "none": 0.3, "south": 0, "dontcare": 0})
    assert first.requests == {"phone": 1, "addr": 0}
    assert second.ranked("food")[0] == ("cuban", pytest.approx(0.6))
    assert (third.top("area"), third.requests["addr"]) == ("south", 0.25)


def test_a_generator_may_change_one_dict_but_not_go_on_for_ever():
    def changing(dialog):
        goals = {"area": {}}
        for north in (0.1, 0.6, 0.9):
            goals["area"]["north"] = north
            yield goals

    assert [each.goals["area"]["north"] for each in tracked(changing)] == [0.1, 0.6, 0.9]
    with pytest.raises(InputError, match="turn 4: it gave too many answers for 3 turns"):
        tracked(lambda dialog: ({} for _ in range(10**6)))


def fails_on_north(dialog):
    return [{"thai": {}, "thanks": {}}[turn.cnet.steps[0].hypotheses[-1].word] for turn in dialog.turns]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (fails_on_north, r"north, dialog 'lunch': turn 2: it raised KeyError: 'in' \(test_rivals.py, line"),
        (lambda dialog: exit(), "turn 1: it raised SystemExit"),
        (lambda dialog: None, "dialog 'lunch': it returned None"),
        (lambda dialog: {"food": "thai"}, "a dict for each turn"),
        (lambda dialog: [{}], "turn 2: it gave 1 answer for 3 turns"),
        (lambda dialog: [{}, {}, "thai"], "turn 3: it gave a value of type str"),
        (lambda dialog: [{}, {"food": ["thai"]}, {}], "turn 2: it gave a value of type list for 'food'"),
        (lambda dialog: [{"food": {"thai": float("nan")}}] * 3, "turn 1: 'food' has 'thai': nan"),
        (lambda dialog: [{"food": {"thai": -2.3}}] * 3, "from 0 to 1"),
    ],
)
def test_a_fault_is_told_with_its_dialog_and_turn(function, message):
    with pytest.raises(InputError, match=message):
        tracked(function)


def test_a_function_gets_the_cnet_as_it_is_unless_pruning_is_asked_for():
    def words(dialog):
        return [{"food": turn.cnet.scores()[0]} for turn in dialog.turns]

    assert tracked(words)[0].goals["food"]["thai"] == 0.4
    assert tracked(words, threshold=0.5)[0].goals["food"]["thai"] == 0


@pytest.mark.parametrize(
    ("text", "food", "area"),
    [
        ("user: (thai .7 | tie .3) food in the northern part", "thai", "north"),
        ("user: north american food", "north american", "none"),
        ("user: thai\nsystem: request(area)\nuser: i don't care", "thai", "dontcare"),
        ("user: north\nsystem: expl-conf(area=south)\nuser: yes", "none", "south"),
        ("user: (tie .7 | thai .3)\nuser: (tie .6 | thai .4)", "thai", "none"),
    ],
)
def test_keywords(text, food, area):
    beliefs = tracked("keywords", tracker.parse(text))[-1]
    assert (beliefs.top("food"), beliefs.top("area")) == (food, area)


def test_keywords_hears_requests():
    assert tracked("keywords", tracker.parse("user: the address"))[0].requests == {"phone": 0, "addr": 1}


def test_compare_lists_what_is_fixed_and_broken():
    def always(dialog):
        return [{"food": "thai", "area": "north"} for _ in dialog.turns]

    def food_only(dialog):
        return [{"food": "thai"} for _ in dialog.turns]

    contest = tracker.compare(always, food_only, [LUNCH])
    assert (contest.fixed, contest.broken) == ([("lunch", 1), ("lunch", 2)], [("lunch", 0)])
    assert (*contest.accuracies, contest.lead.difference) == pytest.approx((2 / 3, 1 / 3, 1 / 3))


def test_a_function_holds_a_conversation():
    call = tracker.Conversation(lambda dialog: [{"food": "thai"} for _ in dialog.turns])
    assert "request" in call.hear("hello").acts


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lunch.json").write_text(tracker.write([LUNCH, replace(LUNCH, id="dinner")], "json"))
    (tmp_path / "mine.py").write_text(
        "print('loading')\n"
        "def track(dialog):\n"
        "    print('thinking')\n"
        "    return [{'food': 'thai', 'area': 'north'} for turn in dialog.turns]\n"
    )
    return tmp_path


def test_a_named_function_and_its_saved_predictions_score_alike(files):
    (files / "saved.json").write_text(run("track lunch.json --model mine.py:track --json").stdout)
    run("evaluate --data lunch.json --model mine.py:track --trackfile dstc2.json")
    for saved in ("saved.json", "dstc2.json"):
        result = json.loads(
            run(f"evaluate --data lunch.json --model mine.py:track --against {saved} --json").stdout
        )
        assert result["joint"]["accuracy"] == pytest.approx(2 / 3)
        assert result["against"]["scores"]["joint"] == result["joint"]
        with pytest.raises(InputError, match="dialog 'other': it has no predictions"):
            load_tracker(saved).track(replace(LUNCH, id="other"))


def test_simulate_takes_rivals(files):
    result = json.loads(
        run("simulate --model keywords --against mine.py:track --calls 20 --word-error-rate 0 --json").stdout
    )
    assert result["success"] > 0.8 > result["against"]["success"]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("mine.py", "as in mine.py:track"),
        ("mine.py:trak", "no function 'trak'; it has track"),
        ("yours.py:track", "no such file"),
        ("broken.py:track", r"loading it raised ModuleNotFoundError.*\(broken.py, line 2\)"),
        ("lunch.json", "lunch.json: this is neither"),
    ],
)
def test_a_tracker_that_cannot_be_loaded(files, spec, message):
    (files / "broken.py").write_text("\nimport nothing_of_the_kind\n")
    with pytest.raises(InputError, match=message):
        load_tracker(spec, ONTOLOGY)
