"""The talk as a presenter gives it. `open_page` blocks outside requests and fails on console errors."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from demo.pages.present.deck import PLACES
from demo.workspace.resources import examples, shared_model
from demo.workspace.talk import TALK_DIALOG
from tests.browser import screen
from tests.browser.slides import TALK, finding, layout_faults, place, press, settle
from tests.demo.pages.present.awkward import AWKWARD
from tracker.dialog import Dialog, edits
from tracker.formats import write
from tracker.model import DEFAULT_MODEL


def open_talk(open_page, address="present", **options):
    page = open_page(address, **options)
    settle(page)
    return page


def walk(page, key, smallest_text=20):
    """The layout faults of every slide, from the first."""
    faults = {}
    for each in PLACES:
        assert place(page) == each.name
        assert page.locator(f"{TALK} figure > svg:visible, .live").count() == 1
        faults[each.name] = layout_faults(page, smallest_text)
        press(page, key)
    return {name: found for name, found in faults.items() if found}


@pytest.mark.parametrize(
    ("size", "dark", "key"), [((1280, 720), False, "ArrowRight"), ((1920, 1080), True, "PageDown")]
)
def test_every_scene_fits_the_screen_in_large_type(open_page, size, dark, key):
    page = open_talk(open_page, size=size, dark=dark)
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    assert not walk(page, key)
    press(page, "?")
    expect(page.get_by_text("Reset it all")).to_be_visible()
    assert not layout_faults(page)
    press(page, "Escape", "ArrowLeft", "PageUp", "ArrowUp")
    assert place(page) == PLACES[-4].name


def test_a_4_to_3_projector_gets_scores_of_15_px_or_more(open_page):
    page = open_talk(open_page, size=(1024, 768))
    assert not walk(page, "PageDown", smallest_text=17)
    for key in "2380":
        press(page, key)
        sizes = page.locator(f"{TALK} figure:visible text").evaluate_all(
            r"""texts => texts.filter((each) => /^1?\.\d\d$/.test(each.textContent))
                .map((each) => parseFloat(getComputedStyle(each).fontSize) * each.getScreenCTM().a)"""
        )
        assert min(sizes) >= 15, key
    press(page, "7")
    score = page.locator(".live .arc .number").first
    assert score.evaluate("score => parseFloat(getComputedStyle(score).fontSize)") >= 15


def test_a_notice_covers_nothing_on_the_slide_and_goes_by_itself(open_page):
    page = open_talk(open_page)
    for _ in range(2):
        press(page, "r")
        notice, slide = page.get_by_role("alert"), page.locator(f"{TALK} .slide").bounding_box()
        expect(notice).to_be_visible()
        assert notice.bounding_box()["y"] >= slide["y"] + slide["height"] - 1
        right = notice.bounding_box()["x"] + notice.bounding_box()["width"]
        assert right <= page.locator(".st-key-talk_download").bounding_box()["x"]
        notice.evaluate("notice => notice.getAnimations().forEach((each) => each.finish())")
        expect(notice).to_be_hidden()


def test_after_a_question_the_keys_are_the_talks_again(open_page):
    page = open_talk(open_page, "present?scene=10")
    for _ in range(2):
        page.keyboard.press("t")
        page.keyboard.type("korean food")
        press(page, "Enter")
        expect(page.get_by_label("An utterance from the audience")).not_to_be_focused()
    page.keyboard.press("i")
    expect(screen.arc(page, "korean")).to_be_visible()


def test_an_edit_survives_the_inspector_and_a_reload_until_one_key_resets_it(open_page):
    page = open_talk(open_page, "present?scene=8")
    untouched = finding(page)
    slider = page.get_by_role("slider")
    slider.focus()
    press(page, "ArrowUp", "+", "+")
    expect(slider).to_have_value("0.57")

    dialog = next(each for each in examples() if each.id == TALK_DIALOG)
    cnet = dialog.turns[1].cnet
    arc = next(each.id for step in cnet.steps for each in step.hypotheses if each.word == "chinese")
    beliefs = shared_model(DEFAULT_MODEL).track(edits.with_cnet(dialog, 1, edits.set_score(cnet, arc, 0.57)))[
        1
    ]
    bar = page.locator('[data-tracker="Cnet"] .belief[data-value="chinese"]')
    assert float(bar.get_attribute("data-belief")) == pytest.approx(
        beliefs.goals["food"]["chinese"], abs=1e-4
    )
    edited = finding(page)

    press(page, "ArrowRight")
    assert place(page) == "9"
    press(page, "PageUp")
    page.keyboard.press("i")
    screen.assert_shows(page, beliefs)
    page.keyboard.press("i")
    settle(page)
    assert (place(page), finding(page)) == ("8", edited)

    page.reload()
    settle(page)
    assert (place(page), finding(page)) == ("8", edited)

    press(page, "r")
    assert place(page) == "1"
    press(page, "8")
    assert finding(page) == untouched


def test_the_audience_can_type_and_the_keys_still_work_afterwards(open_page):
    page = open_talk(open_page, "present?scene=10")
    expect(page.get_by_role("button", name="Record", exact=True)).to_be_visible()
    page.keyboard.press("t")
    page.keyboard.type("(cheap 0.9 | for")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    page.keyboard.type(" 0.1) indian food")
    press(page, "Enter")
    assert "indian" in finding(page)
    assert place(page) == "10"
    press(page, "ArrowLeft")
    assert place(page) == "9.2"

    page.keyboard.press("s")
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").click()
    assert "Given the cnet" in Path(download.value.path()).read_text(encoding="utf-8")
    press(page, "PageDown")
    assert "indian" in finding(page)


def test_a_presenters_own_awkward_dialog_fits_too(open_page):
    turns = tuple(AWKWARD[name].turns[0] for name in ("odd words", "crowded", "long", "empty"))
    file = {"name": "mine.json", "mimeType": "text/plain", "buffer": write([Dialog("mine", turns)]).encode()}
    page = open_talk(open_page)
    page.keyboard.press("d")
    page.get_by_role("button", name="Open").first.click()
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_label("Turn, of 4")).to_be_visible()
    page.get_by_role("button", name="Done").press("Enter")
    expect(page.get_by_test_id("stDialog")).to_have_count(0)
    settle(page)
    expect(page.locator(f"{TALK} figure:visible")).to_contain_text("WWWW", ignore_case=True)
    assert not walk(page, "ArrowDown")
