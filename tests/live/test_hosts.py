"""What Python hands to the page and the widget, and takes back."""

import json
import re

import pytest
from hypothesis import given

import tracker
from tests.demo.hostile import HOSTILE
from tests.model.strategies import dialogs
from tracker.corpora.dstc2.corpus import Corpus
from tracker.errors import InputError
from tracker.live import contents, page
from tracker.live.dialogs import dialog_data, edited_dialog
from tracker.live.page import live_page

DIALOG = tracker.parse("(thai .6 | tie .4) food")


def contents_of(html):
    return json.loads(re.search(r'id="contents">(.*?)</script>', html)[1])


def as_sent(dialog):
    return json.loads(json.dumps(dialog_data(dialog)))


@given(dialogs)
def test_a_dialog_comes_back_from_the_browser_as_it_went(dialog):
    for each in (dialog, HOSTILE):
        assert edited_dialog(as_sent(each), DIALOG) == (each, (None,) * len(each.turns))


@pytest.mark.parametrize(
    ("arc", "reason"),
    [
        ({"word": "a", "score": 2}, "above 1"),
        ({"word": 1}, "damaged"),
        ({"word": "a" * 1001, "score": 1}, "limit"),
    ],
)
def test_what_comes_back_is_checked(arc, reason):
    sent = as_sent(DIALOG)
    sent["turns"][0]["steps"][0]["arcs"] = [arc]
    with pytest.raises(InputError, match=reason):
        edited_dialog(sent, DIALOG)


def test_a_median_dstc2_dialog_takes_under_two_and_a_half_mb(dstc2_dir):
    ranked = sorted(
        Corpus(dstc2_dir).dialogs("dev"), key=lambda each: sum(turn.cnet.arc_count for turn in each.turns)
    )
    html = live_page([ranked[len(ranked) // 2]], tracker.load_model())
    assert "weights" in contents_of(html)
    assert len(html.encode()) < 2_500_000


def test_too_long_a_dialog_is_refused_as_a_file(monkeypatch):
    monkeypatch.setattr(page, "MOST_STEPS", 2)
    with pytest.raises(InputError, match="has 3 steps, and one HTML file holds 2"):
        live_page([DIALOG], tracker.load_model())


@pytest.mark.parametrize("limits", [["MOST_WEIGHTS"], ["MOST_COST", "MOST_COST_BESIDE_PYTHON"]])
def test_what_a_browser_cannot_run_is_a_recording_in_a_page_and_a_widget(monkeypatch, limits):
    for limit in limits:
        monkeypatch.setattr(contents, limit, 10)
    held = contents_of(live_page([DIALOG], tracker.load_model()))
    assert "weights" not in held
    assert held["recording"]["sizes"] == [3]
    assert "weights" not in json.loads(tracker.show(DIALOG).get_state()["_contents"])


def test_the_ensemble_is_described_as_the_catalog_does():
    card = contents_of(live_page([DIALOG], tracker.load_model("ensemble"), member=1, private=True))["card"]
    assert card["about"].startswith(tracker.model.shipped_models()["ensemble"])
    assert "member 2" in card["members"][card["member"]]["directions"][0]["note"]


def test_the_widgets_dialog_follows_the_browser_and_can_be_observed():
    widget, seen = tracker.show(DIALOG, tracker.load_model(), threshold=0.2), []
    assert widget.dialog is DIALOG
    assert json.loads(widget.get_state()["_contents"])["card"]["cleaning"]["threshold"] == 0.2
    widget.observe(lambda change: seen.append(change.new), "dialog")
    edited = tracker.parse("korean food")
    widget.set_state({"_changes": json.dumps(as_sent(edited))})
    assert [widget.dialog] == seen == [edited]
    assert len(repr(widget)) < 100


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("thai food",), "tracker.parse"),
        ((DIALOG, 3), "load_model"),
        ((DIALOG, "gru"), "no such file or shipped"),
    ],
)
def test_a_wrong_argument_says_what_to_do(arguments, advice):
    with pytest.raises(InputError, match=advice):
        tracker.show(*arguments)
