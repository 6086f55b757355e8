"""The player, from an exported file and inside the app."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from demo.player.page import player_page
from demo.workspace.links import LinkWriter, link
from demo.workspace.resources import EXAMPLES_FOLDER, examples, shared_model
from tests.browser.server import ROOT
from tests.demo.hostile import HOSTILE, SENTENCE, WORDS
from tests.demo.workspace.views import noisy_dialog, unedited
from tracker.beliefs import Beliefs
from tracker.figures.theme import DARK, LIGHT

EXAMPLE = min(EXAMPLES_FOLDER.glob("*.json"))
BARS = "bars => bars.map(({dataset}) => [dataset.slot, dataset.value, Number(dataset.belief)])"
# Notes the bars of every frame that comes to rest.
RECORD = f"""player => {{
  window.seen = {{}};
  new MutationObserver(() => {{
    const {{ settled, turn, step }} = player.dataset;
    if (settled === "true") (seen[turn] ??= {{}})[step] = ({BARS})([...player.querySelectorAll(".belief")]);
  }}).observe(player, {{ attributeFilter: ["data-settled"] }});
}}"""


def run(command, *arguments):
    start = f"from {command} import main; main()"
    return subprocess.run(
        [sys.executable, "-c", start, *arguments], cwd=ROOT, check=True, capture_output=True
    )


def assert_bars(bars, beliefs):
    assert {slot for slot, _, _ in bars} == {*beliefs.goals, *beliefs.requests}
    for slot, value, belief in bars:
        assert belief == pytest.approx(
            beliefs.goals[slot][value] if value else beliefs.requests[slot], abs=1e-4
        )


def place(page):
    player = page.locator('.player[data-settled="true"]')
    return int(player.get_attribute("data-turn")), int(player.get_attribute("data-step"))


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return place(page)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    path = tmp_path_factory.mktemp("player") / "talk.html"
    run("demo.cli", "export", str(EXAMPLE), "-o", str(path))
    return path


def test_an_exported_file_plays_through_offline_with_the_beliefs_of_track(open_page, exported):
    tracked = json.loads(run("tracker.cli", "track", str(EXAMPLE), "--json").stdout)["dialogs"][0]["turns"]
    page = open_page(exported.as_uri(), offline=True)
    assert place(page) == (0, 0)
    page.locator(".player").evaluate(RECORD)
    for name in ("Speed", "Speed", "Play"):
        page.get_by_role("button", name=name).click()
    scrubber = page.get_by_role("slider")
    expect(scrubber).to_have_attribute("aria-valuenow", scrubber.get_attribute("aria-valuemax"))
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    place(page)
    seen = page.evaluate("Object.values(seen).map(Object.values)")
    assert sum(map(len, seen)) == int(scrubber.get_attribute("aria-valuemax")) - 1
    for frames, beliefs in zip(seen, tracked, strict=True):
        assert_bars(frames[-1], Beliefs(**beliefs))
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_keys_clicks_and_the_scrubber_move_through_the_dialog(open_page, exported):
    ends = [len(turn.steps) - 1 for turn in shared_model("cnet-gru").trace(examples()[0]).turns]
    page = open_page(exported.as_uri())
    assert place(page) == after(page, "ArrowLeft") == (0, 0)
    assert after(page, "ArrowRight", ".", ".", ",") == (0, 2)
    expect(page.locator(".step.now")).to_have_attribute("data-step", "2")
    assert after(page, "l") == (0, ends[0])
    assert after(page, "PageDown") == after(page, "End", ".") == (len(ends) - 1, ends[-1])
    assert after(page, "j") == (0, ends[0])
    assert after(page, "Home", " ", " ") == (0, 1)
    page.locator('.step[data-step="3"] .arc').first.click()
    assert place(page) == (0, 3)
    box = page.get_by_role("slider").bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 20, box["y"], steps=5)
    assert place(page) == (len(ends) - 1, ends[-1])


@pytest.mark.parametrize(("preference", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_is_respected(open_page, exported, preference, moves):
    page = open_page(exported.as_uri(), reduced_motion=preference)
    place(page)
    animations = page.evaluate(
        """() => new Promise((resolve) => {
          const count = () => resolve(document.getAnimations().length);
          new MutationObserver(count).observe(document.querySelector(".gates"), { childList: true });
          document.querySelector("[data-action=forward]").click();
        })"""
    )
    assert bool(animations) == moves


def test_words_stay_text_in_an_exported_file(open_page, tmp_path):
    path = tmp_path / "hostile.html"
    path.write_text(player_page(shared_model("cnet-gru").trace(HOSTILE), SENTENCE, LIGHT), encoding="utf-8")
    page = open_page(path.as_uri())
    place(page)
    for selector in ("h1", ".prompt q", ".transcript q"):
        expect(page.locator(selector)).to_have_text(SENTENCE)
    assert set(WORDS) <= set(page.locator(".graph text").all_text_contents())
    after(page, "End")
    assert page.evaluate("[window.ran, document.images.length, document.scripts.length]") == [None, 0, 2]


def test_the_play_page_fetches_a_long_dialog_as_it_goes_and_follows_the_theme(open_page, app_url):
    dialog = noisy_dialog(30)
    page = open_page(link(f"{app_url}/play", LinkWriter().token(unedited(dialog))), dark=True)
    assert place(page) == (0, 0)
    assert after(page, "End") == (29, 20)
    assert_bars(page.locator(".belief").evaluate_all(BARS), shared_model("cnet-gru").track(dialog)[-1])
    expect(page.locator(".gates svg")).to_have_attribute("fill", DARK.text)
    assert after(page, "j", "j") == (27, 20)
