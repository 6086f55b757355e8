"""Whatever the dialog and its labels, a slide claims only what the numbers and the labels show."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from demo.screens.present.cast import one_best_model, pooling_model
from demo.screens.present.focus import focus_of
from demo.screens.present.scenes import cell, cleaning, contest, pipeline, pooling, writes
from demo.workspace.session import Session
from demo.workspace.talk import talk_of
from tracker import parse
from tracker.dialog import WELCOME, Cnet, Dialog, Turn, edits
from tracker.figures.theme import LIGHT
from tracker.model import DEFAULT_MODEL
from tracker.model.config import Pooling

VALUES = {"food": ["thai", "turkish", "chinese"], "area": ["north", "south"], "pricerange": ["cheap"]}
WORDS = [
    *(value for values in VALUES.values() for value in values),
    "ticket",
    "phone",
    "address",
    "uh",
    "food",
]


@st.composite
def turns(draw):
    rivals = st.dictionaries(st.sampled_from(WORDS), st.integers(1, 20), min_size=1, max_size=3)
    steps = draw(st.lists(rivals, min_size=1, max_size=3))
    said = st.tuples(*(st.sampled_from(sorted(step)) for step in steps)).map(" ".join)
    goals = st.fixed_dictionaries({}, optional={slot: st.sampled_from(each) for slot, each in VALUES.items()})
    requests = st.lists(st.sampled_from(["phone", "addr"]), unique=True)
    cnet = Cnet.from_scores({word: n / sum(step.values()) for word, n in step.items()} for step in steps)
    return Turn(cnet, WELCOME, "", *(draw(st.none() | label) for label in (said, goals, requests)))


def on_stage(dialog):
    session = Session(dialog, DEFAULT_MODEL)
    session.go_to(len(dialog.turns) - 1)
    return talk_of(session)


def state(beliefs):
    asked = {name for name, belief in beliefs.requests.items() if belief >= 0.5}
    return {slot: beliefs.top(slot) for slot in beliefs.goals} | {"requests": asked}


def gold(turn):
    goals = {} if turn.goals is None else dict.fromkeys(VALUES, "none") | dict(turn.goals)
    return goals | ({} if turn.requests is None else {"requests": set(turn.requests)})


def assert_states(sentence, separator, *each_beliefs):
    """Each part of the sentence gives one tracker's beliefs."""
    for part, beliefs in zip(re.split(separator, sentence), each_beliefs, strict=True):
        if goal := re.search(r"(\w+) = ([\w ]+) \((\d\.\d\d)\)", part):
            assert goal[2] == beliefs.top(goal[1])
            assert float(goal[3]) == pytest.approx(belief := beliefs.goals[goal[1]][goal[2]], abs=0.0051)
            assert ("guess" in part) == (belief < 0.5)
        else:
            asked = re.findall(r"(\w+) \((\d\.\d\d)\)", part)
            assert [name for name, _ in asked] == sorted(state(beliefs)["requests"])[:2]
            assert all(abs(float(shown) - beliefs.requests[name]) < 0.0051 for name, shown in asked)
            assert asked or "no request" in part


@settings(max_examples=60)
@given(st.lists(turns(), min_size=1, max_size=2).map(lambda each: Dialog("drawn", each)))
@example(parse("user: (ticket .55 | turkish .45) food"))
@example(parse("user: (ticket .55 | turkish .45) food\ngoals: food=turkish"))
@example(parse("user: thai food\nuser: the (phone .6 | food .4) number\nrequests: phone"))
def test_every_claim_follows_from_the_numbers(dialog):
    talk, turn = on_stage(dialog), dialog.turns[-1]
    session, labels, slot = talk.session, gold(turn), focus_of(talk).slot
    cnet, one_best = (model.track(dialog)[-1] for model in (session.model, one_best_model(session)))

    slide = pipeline.slide(talk)
    lanes = slide.figure.args[:2]
    said = turn.transcript and [word for word in turn.transcript.split() if word != "uh"]
    for lane in lanes:
        heard = edits.with_cnet(dialog, len(dialog.turns) - 1, Cnet.from_text(" ".join(lane.words)))
        found = state(one_best_model(session).track(heard)[-1])
        assert state(lane.beliefs) == found
        assert lane.misheard == (said is not None and list(lane.words) != said)
        assert set(lane.wrong) == {each for each in labels if labels[each] != found[each]}
    assert ("can" in slide.title.split()) == (state(lanes[0].beliefs) != state(lanes[1].beliefs))
    if " into " in slide.finding:
        assert_states(slide.finding, " into ", *(lane.beliefs for lane in lanes))
    if re.search("error|[Hh]earing|Missing", slide.title + slide.finding):
        assert lanes[1].misheard
    if "ruin" in slide.title:
        assert set(lanes[1].wrong) - set(lanes[0].wrong)
    if LIGHT.negative in slide.figure(LIGHT).body:
        assert any(lane.misheard or lane.wrong for lane in lanes)

    assert_states(cleaning.slide(talk).finding, "\n", cnet)
    average = pooling_model(session, Pooling.AVERAGE).track(dialog)[-1]
    assert_states(pooling.slide(talk).finding, ", and weighted", average, cnet)

    slide = contest.slide(talk)
    assert_states(slide.finding, ", and the cnet", one_best, cnet)
    states = {"1-best": state(one_best), "cnet": state(cnet)}
    for each in state(cnet) if slide.title.startswith("Here") else [slot]:
        if "agree" in slide.title.split():
            assert states["1-best"][each] == states["cnet"][each]
        if winner := re.search(r"the (\S+) tracker is right", slide.title):
            assert states[winner[1]][each] == labels.get(each, states[winner[1]][each])
    if "wrong" in slide.title:
        losers = [name for name in states if states[name][slot] != labels[slot]]
        assert len(losers) == 1 + ("both" in slide.title)
        assert "both" in slide.title or f"the {losers[0]} tracker wrong" in slide.title
    if "disagree" in slide.title:
        assert states["1-best"][slot] != states["cnet"][slot]
    if "✗" in slide.figure(LIGHT).body:
        assert any(each[slot] != labels[slot] for each in states.values())

    focus = focus_of(talk)
    forward = focus.step.passes[0]
    for draw, vector in ((cell.one_cell, forward.states[focus.index]), (cell.one_step, forward.pooled_state)):
        ((value, belief),) = forward.reads(vector, slot)
        if slot == "requests" and belief < 0.5:
            value, belief = "none", 1 - belief
        assert re.search(rf"{value}\?? \({belief:.2f}\)\.$", draw(talk).finding)
    slide = writes.slide(talk)
    words, slots = slide.figure.args
    if slide.title.startswith("Each word"):
        assert all(max(slots, key=word.write) == each for word in words for each in word.sets)


def test_a_turn_that_only_requests_is_shown_as_one():
    talk = on_stage(parse("user: cheap thai food\nuser: what is the (phone .7 | home .3) number"))
    for draw in (cell.one_cell, cell.one_step, writes.slide, pooling.slide, contest.slide):
        assert "request" in (finding := draw(talk).finding)
        assert not re.search("food|area|pricerange", finding)


def test_labels_given_for_other_words_call_nobody_wrong():
    talk = on_stage(
        parse("user: chinese food\ntranscript: chinese\ngoals: food=chinese\nuser: yes\ngoals: food=chinese")
    )
    session = talk.session
    session.edit(edits.with_cnet(session.dialog, 0, Cnet.from_text("korean food")))
    for turn in (0, 1):
        session.go_to(turn)
        for slide in (draw(talk) for draw in (pipeline.slide, cleaning.slide, pooling.slide, contest.slide)):
            assert not re.search("wrong|error|chinese", slide.title + slide.finding)
            assert "✗" not in slide.figure(LIGHT).body
    relabelled = replace(session.dialog.turns[1], goals=(("food", "thai"),))
    session.edit(edits.with_turn(session.dialog, 1, relabelled))
    assert talk.labelled.turns[1] == relabelled
