import json

import pytest
from msgspec.structs import replace

import tracker
from tests.cli.test_commands import run  # noqa: F401
from tests.made_up import DRINKS, coffee_dialogs
from tracker import Cnet, Dialog, InputError, Turn
from tracker.corpora.datasets import OwnDialogs
from tracker.corpora.inputs import Input
from tracker.corpora.values import read_values
from tracker.training.own_domain import notes, own_recipe


def orders(*goals):
    return [Dialog("", (Turn(Cnet.from_text("a"), goals=(goal,)),)) for goal in goals]


def changed(dialogs, change):
    return [
        replace(each, turns=tuple(replace(turn, **change(turn)) for turn in each.turns)) for each in dialogs
    ]


def test_listed_values_join_the_labels_in_the_lists_spelling():
    dialogs = orders(("Drink", "TEA"), ("drink", "juice"), ("drink", "Juice"), ("drink", "DontCare"))
    data = OwnDialogs(dialogs, {"drink": ["Tea", "Mocha", "dontcare"], "seat": ["window"]})
    assert data.ontology.goals == {"drink": ("none", "dontcare", "Mocha", "Tea", "juice")}
    assert [each.turns[0].goals[0][1] for each in data.dialogs] == ["Tea", "juice", "juice", "dontcare"]
    said = " ".join(notes(data, own_recipe(data)))
    assert "such as 'drink=juice'" in said and "spelling: drink 1" in said and "left out: seat" in said


def test_a_small_slot_is_swapped_only_to_teach_a_listed_value():
    dialogs = coffee_dialogs(20)
    assert own_recipe(OwnDialogs(dialogs)).swap_from == 5
    assert own_recipe(OwnDialogs(dialogs, {"size": ["medium"]})).swap_from == 3


def test_the_systems_words_are_read_where_there_are_no_acts():
    both = changed(coffee_dialogs(5), lambda turn: {"system_text": "Which size?"})
    assert not own_recipe(OwnDialogs(both)).cleaning.system_words
    assert own_recipe(OwnDialogs(changed(both, lambda turn: {"acts": ()}))).cleaning.system_words


def test_transcripts_that_repeat_the_text_are_not_read_twice():
    heard = changed(coffee_dialogs(5), lambda turn: {"transcript": " ".join(turn.cnet.best_path())})
    typed = changed(heard, lambda turn: {"cnet": Cnet.from_text(turn.transcript)})
    assert own_recipe(OwnDialogs(heard)).sources == (Input.TRANSCRIPT, Input.CNET)
    assert own_recipe(OwnDialogs(typed)).sources == (Input.CNET,)


def test_a_model_learns_what_only_the_systems_words_say(run, tmp_path):  # noqa: F811
    def offer(drink):
        return Dialog(drink, (Turn(Cnet.from_text("yes"), (), f"Some {drink}?", goals=(("drink", drink),)),))

    (tmp_path / "offers.json").write_text(tracker.write([offer(drink) for drink in DRINKS * 4]))
    line = "evaluate --data offers.json --model m.safetensors --json"
    run("train --data offers.json -o m.safetensors --epochs 8")
    assert json.loads(run(line))["joint"]["accuracy"] == 1
    run("train --data offers.json -o m.safetensors --epochs 1 --no-system-words")
    assert json.loads(run(line))["joint"]["accuracy"] <= 1 / len(DRINKS)


def test_evaluate_names_the_gold_values_that_the_model_lacks(run, tmp_path):  # noqa: F811
    goals = [("food", "THAI"), ("food", "martian"), ("seat", "window"), ("food", "martian"), ("seat", "none")]
    (tmp_path / "gold.json").write_text(tracker.write(orders(*goals)))
    printed = run("evaluate --data gold.json --model cnet-gru")
    assert "cannot output 2 of the 4 gold values, so it cannot get 3 of the 5 labelled turns right" in printed
    assert "food=martian (2), seat=window (1)." in printed
    unreachable = json.loads(run("evaluate --data gold.json --model cnet-gru --json"))["unreachable"]
    assert unreachable["values"] == [["food", "martian", 2], ["seat", "window", 1]]


def test_values_may_be_numbers_and_saved_by_notepad(tmp_path):
    (tmp_path / "v.json").write_text('{"seats": [1, " two  more "]}', encoding="utf-16")
    assert read_values(tmp_path / "v.json") == {"seats": ["1", "two more"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('["tea"]', "expected JSON like"),
        ('{"drink": "tea"}', "expected array, got str"),
        ('{"a": ["b", " "]}', "value 2 of"),
    ],
)
def test_a_bad_list_of_values_is_refused(tmp_path, text, message):
    (tmp_path / "v.json").write_text(text)
    with pytest.raises(InputError, match=f"v.json: .*{message}"):
        read_values(tmp_path / "v.json")
