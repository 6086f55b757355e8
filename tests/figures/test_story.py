import json
from xml.etree import ElementTree

import pytest

import tracker
from tests.model.models import model_named
from tracker.figures.groups import GAP, blocks, grouped_order
from tracker.figures.overview import dialog_writes
from tracker.figures.selection import most_telling_step
from tracker.figures.story import (
    Reading,
    changes,
    pooling_sentence,
    reading_note,
    slot_in_question,
    write_sentence,
)
from tracker.figures.theme import LIGHT
from tracker.figures.writes import shown_slots
from tracker.trace import Direction

FORWARD = Direction.FORWARD


def traced(text, model="cnet-gru"):
    return model_named(model).trace(tracker.parse(text))


def last_step(text, model="cnet-gru"):
    return traced(text, model).turns[-1].steps[-1]


def commands(drawing):
    root = ElementTree.fromstring(drawing.svg(LIGHT, "test"))
    return [json.loads(each.get("data-do")) for each in root.iter() if each.get("data-do")]


def test_the_sentence_gives_the_traced_write():
    step = last_step("i want a cheap chinese")
    sentence = write_sentence(step, FORWARD, 0, "food")
    assert sentence.startswith("“chinese” opens the update gate on the food units")
    assert f"overwrites {step.writes()[1]:.0%} of what the tracker remembers about food" in sentence
    assert "nearly shut" in write_sentence(last_step("a chinese restaurant"), FORWARD, 0, "food")
    assert "input gate" in write_sentence(last_step("chinese", "cnet-lstm"), FORWARD, 0, "food")


def test_pooling_is_spelt_out_heaviest_first():
    assert pooling_sentence(last_step("(thai .3 | indian .7)")).endswith(".70 × indian + .30 × thai")


@pytest.mark.parametrize(
    ("model", "said"),
    [("gru", "exactly"), ("bigru", "the backward pass adds"), ("bigru-match", "and value matching add")],
)
def test_the_note_says_where_a_read_out_is_exact(model, said):
    assert said in reading_note(last_step("thai", model).passes[0].lens)


@pytest.mark.parametrize(
    ("text", "hypothesis", "slot"),
    [
        ("i want (cheap .5 | chinese .5)", 0, "pricerange"),
        ("i want (cheap .5 | chinese .5)", 1, "food"),
        ("i want (chinese .01 | a .99)", 1, "food"),
        ("what is the phone", 0, "requests"),
    ],
)
def test_the_slot_in_question_is_the_one_that_is_moved(text, hypothesis, slot):
    assert slot_in_question(last_step(text), FORWARD, hypothesis) == slot


def test_a_leading_value_under_a_half_is_only_a_guess():
    assert [str(Reading(*each)) for each in [("thai", 0.6), ("thai", 0.4), ("none", 0.4)]] == [
        "thai .60",
        "thai? .40",
        "none .40",
    ]


def test_a_goal_from_an_earlier_turn_is_no_change():
    trace = traced("user: thai food\nsystem: request(area)\nuser: north please")
    moved = [
        (slot, each.value)
        for step in changes(trace, 1).values()
        for slot, each in step.items()
        if each.is_held
    ]
    assert moved == [("area", "north")]


def test_a_turn_opens_where_rivals_move_a_belief():
    text = "hello (a .5 | the .5) cheap place that serves (fie .6 | thai .4) food in the north"
    trace = traced(text)
    selection = most_telling_step(trace.turns[0])
    words = {each.id: each.word for each in trace.dialog.turns[0].cnet.steps[selection.index].hypotheses}
    assert words[selection.arc] == "thai"
    assert most_telling_step(traced("uh").turns[0]) is None


def test_the_dialogs_picture_has_every_step():
    trace = traced("user: thai food\nsystem: request(area)\nuser: north")
    drawing = dialog_writes(trace, range(2), 1, shown_slots(trace.turns[1]), LIGHT)
    assert [each["turn"] for each in commands(drawing)] == [
        index for index, turn in enumerate(trace.turns) for _ in turn.steps
    ]


@pytest.mark.parametrize("model", ["gru", "cnet-gru"])
def test_the_grouped_order_has_each_unit_in_its_own_block(model):
    lens = last_step("thai", model).passes[0].lens
    order, found = grouped_order(lens), blocks(lens)
    width = len(order) // len(found)
    for index, block in enumerate(found):
        shown = dict.fromkeys(order[index * width : (index + 1) * width])
        assert tuple(unit for unit in shown if unit != GAP) == block.units
