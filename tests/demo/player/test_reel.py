import re

import pytest

from demo.player import page
from demo.player.page import player_page
from demo.player.reel import STEPS_A_SHEET, Reel
from demo.workspace.resources import shared_model
from tests.demo.conftest import LUNCH
from tracker.corpora.dstc2.corpus import Corpus
from tracker.dialog import WELCOME, Act, Cnet, Dialog, Turn
from tracker.errors import InputError
from tracker.figures.theme import LIGHT
from tracker.model import shipped_models


def frames(reel):
    return [frame for index in range(len(reel.sheets)) for frame in reel.sheet(index)["frames"]]


def assert_shows(frame, beliefs):
    bars = re.findall(r'data-slot="(.*?)" data-value="(.*?)" data-belief="(.*?)"', frame["beliefs"])
    assert {slot for slot, _, _ in bars} == {*beliefs.goals, *beliefs.requests}
    for slot, value, shown in bars:
        expected = beliefs.goals[slot][value] if value else beliefs.requests[slot]
        assert float(shown) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", shipped_models())
def test_each_step_has_a_frame_and_each_turn_ends_on_the_tracked_beliefs(name):
    model = shared_model(name)
    trace = model.trace(LUNCH)
    shown = frames(Reel(trace, LIGHT))
    assert len(shown) == sum(len(turn.steps) for turn in trace.turns)
    assert len(shown[0]["gates"]) == 1 + model.members[0].config.bidirectional
    ends = [frame for frame in shown if frame["heading"].startswith("Beliefs after")]
    for frame, beliefs in zip(ends, model.track(LUNCH), strict=True):
        assert_shows(frame, beliefs)


def test_a_frame_inside_a_turn_has_the_beliefs_of_the_words_so_far(session):
    words = ["i", "want", "thai", "food"]
    whole, cut = (Dialog("", (Turn(Cnet.from_text(" ".join(each)), WELCOME),)) for each in (words, words[:3]))
    assert_shows(frames(Reel(session.model.trace(whole), LIGHT))[-2], session.model.track(cut)[0])


@pytest.mark.parametrize(("name", "words"), [("cnet-gru", "by score"), ("cnet-gru-average", "averaged")])
def test_the_caption_names_the_pooling(name, words):
    assert words in frames(Reel(shared_model(name).trace(LUNCH), LIGHT))[-2]["caption"]


def test_each_step_of_a_long_turn_is_on_its_own_sheets_graph(session):
    acts = (Act("hello"),) * (STEPS_A_SHEET + 3)
    turns = (Turn(Cnet.from_text("thai " * STEPS_A_SHEET), acts), Turn(Cnet()))
    reel = Reel(session.model.trace(Dialog("long", turns)), LIGHT)
    assert [sheet.turn for sheet in reel.sheets] == [0, 0, 0, 1]
    for index, (_, start, stop) in enumerate(reel.sheets):
        sheet = reel.sheet(index)
        drawn = set(map(int, re.findall(r'data-step="(\d+)"', sheet["tokens"] + sheet["graph"])))
        assert set(range(start, stop)) <= drawn
        assert sheet["graph"].count('class="step') <= STEPS_A_SHEET


def test_hypotheses_past_the_rows_are_counted(session):
    cnet = Cnet.from_scores([dict.fromkeys(["thai", "indian", "french", "greek", "polish"], 0.2)])
    sheet = Reel(session.model.trace(Dialog("wide", (Turn(cnet),))), LIGHT, large=True).sheet(0)
    assert "and 2 more" in sheet["graph"]
    assert "and 2 more" in sheet["frames"][-1]["gates"][0]


def test_large_frames_keep_the_leading_values_and_requests(session):
    trace = session.model.trace(Dialog("", (Turn(Cnet.from_text("what is the phone number"), WELCOME),)))
    beliefs, frame = trace.turns[0].beliefs, frames(Reel(trace, LIGHT, large=True))[-1]
    bars = re.findall(r'data-slot="(.*?)" data-value="(.*?)"', frame["beliefs"])
    assert bars[::2] == [*((slot, beliefs.top(slot)) for slot in beliefs.goals), ("requested", "phone")]


def test_too_long_a_dialog_is_refused_as_a_file(session, monkeypatch):
    monkeypatch.setattr(page, "MOST_STEPS", 3)
    with pytest.raises(InputError, match="one HTML file holds 3"):
        player_page(session.trace, "cnet-gru", LIGHT)


def test_a_median_dstc2_dialog_takes_under_2_mb(session, dstc2_dir):
    dialogs = Corpus(dstc2_dir).dialogs("dev")
    ranked = sorted(dialogs, key=lambda dialog: sum(turn.cnet.arc_count for turn in dialog.turns))
    html = player_page(session.model.trace(ranked[len(ranked) // 2]), "cnet-gru", LIGHT)
    assert len(html.encode()) < 2_000_000
