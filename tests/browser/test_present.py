"""The talk as a presenter gives it. `open_page` blocks outside requests and fails on console errors."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from demo.workspace.links import token_of
from demo.workspace.resources import examples, shared_model
from demo.workspace.talk import TALK_DIALOG
from tests.browser import screen
from tests.browser.server import running_app
from tests.browser.slides import TALK, finding, layout_faults, place, press, settle
from tests.browser.test_downloads import saved
from tests.demo.screens.present.awkward import AWKWARD
from tests.demo.workspace.views import unedited
from tracker.dialog import Dialog, edits
from tracker.formats import write
from tracker.model import DEFAULT_MODEL

PLACES = ["0", "1", "2", "3", "4", "5", "5.3", "5.2", "6", "7", "8", "9", "9.3", "9.2", "9.4", "10"]
WRITTEN = ("0", "9.4")


def open_talk(open_page, address="present", **options):
    page = open_page(address, **options)
    settle(page)
    return page


def walk(page, key, smallest_text=20):
    """The layout faults of every slide, from the first."""
    faults = {}
    for each in PLACES:
        assert place(page) == each
        expect(page.locator(f"{TALK} figure > svg:visible, .live")).to_have_count(int(each not in WRITTEN))
        faults[each] = layout_faults(page, smallest_text)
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
    assert place(page) == PLACES[-4]


def save_every_figure(page):
    """In every format, from the first slide to a question with an emoji."""
    starts = {"SVG": b"<?xml", "PNG": b"\x89PNG", "PDF": b"%PDF"}
    for each in PLACES:
        assert place(page) == each
        if each in WRITTEN:
            press(page, "PageDown")
            continue
        if each == "10":
            page.get_by_label("Say something").fill("thai 🍜 food")
            press(page, "Enter", "Escape")
            expect(page.get_by_label("Say something")).not_to_be_focused()
        assert "could not be drawn" not in page.locator(TALK).inner_text()
        page.keyboard.press("s")
        page.locator(".files[data-ready]").wait_for()
        for kind, start in starts.items():
            assert saved(page, f"Download {kind}").startswith(start)
        press(page, "PageDown")
        expect(page.locator(".files")).to_have_count(0)


def test_every_figure_saves_in_every_format(open_page):
    save_every_figure(open_talk(open_page))


def test_so_it_does_with_few_fonts_and_a_slow_tracker(open_page, tmp_path):
    (fonts := tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    with running_app(["tests.browser.slow_app"], {"FONTCONFIG_FILE": str(fonts)}) as server:
        page = open_talk(open_page, f"{server.url}/present")
        page.keyboard.press("6")
        expect(page.get_by_text("Tracking…")).to_be_visible()
        press(page, "Home")
        save_every_figure(page)
        assert "Traceback" not in server.log.read_text()
        page.close()


def test_keys_that_are_sent_again_to_a_busy_server_leave_the_page_whole(open_page):
    """Each of these keys adds a menu or a dialog to the slide, in a run that the next one overtakes."""
    with running_app(["tests.browser.lagging_app"]) as server:
        page = open_talk(open_page, f"{server.url}/present")
        for key, added in (("PageDown", ".st-key-talk_download button"), ("d", '[role="dialog"]')):
            page.keyboard.press(key)
            for _ in range(6):
                page.wait_for_timeout(120)
                page.evaluate("outbox.waiting.length && outbox.send()")
            expect(page.locator(added).first).to_be_visible()
            settle(page)
        assert place(page) == "1"
        page.close()


def test_a_link_that_cannot_be_followed_says_so(open_page):
    elsewhere = token_of(replace(unedited(examples()[1]), model="mine.safetensors"))
    for token, notice in (("2.dama.ged", "This link cannot be opened"), (elsewhere, "is not here")):
        page = open_talk(open_page, f"present?scene=8&view={token}")
        expect(alert := page.locator(TALK).get_by_role("alert")).to_contain_text(notice)
        box = alert.bounding_box()
        assert box["x"] + box["width"] <= page.locator(".st-key-talk_download").bounding_box()["x"]


def test_a_4_to_3_projector_gets_scores_of_15_px_or_more(open_page):
    page = open_talk(open_page, size=(1024, 768))
    assert not walk(page, "PageDown", smallest_text=17)
    for key in "238":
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
        notice.evaluate("notice => notice.getAnimations().forEach((each) => each.finish())")
        expect(notice).to_be_hidden()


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
    assert place(page) == "0"
    press(page, "8")
    assert finding(page) == untouched


def test_the_room_holds_a_call_and_its_letters_are_not_the_talks_keys(open_page):
    page = open_talk(open_page, "present?scene=10")
    expect(page.get_by_role("button", name="Record", exact=True)).to_be_visible()
    page.keyboard.press("t")
    page.keyboard.type("korean food\nrather in the north\n")
    page.get_by_role("button", name="Send").click()
    page.keyboard.type("really cheap\n")
    expect(page.locator(".heard")).to_have_count(3)
    assert [screen.leading(page, slot) for slot in ("food", "area")] == ["korean", "north"]
    assert not layout_faults(page)
    press(page, "ArrowLeft", "ArrowLeft")
    assert place(page) == "9.2"
    page.keyboard.press("s")
    assert b"Given the cnet" in saved(page, "Download SVG")
    press(page, "End")
    expect(page.locator(".heard")).to_have_count(3)


def test_a_presenters_own_awkward_dialog_fits_too(open_page):
    turns = tuple(AWKWARD[name].turns[0] for name in ("odd words", "crowded", "long", "empty"))
    file = {"name": "mine.json", "mimeType": "text/plain", "buffer": write([Dialog("mine", turns)]).encode()}
    page = open_talk(open_page)
    page.keyboard.press("d")
    page.locator(".st-key-open_menu button").first.click()
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_label("Turn, of 4")).to_be_visible()
    page.get_by_role("button", name="Done").press("Enter")
    expect(page.get_by_test_id("stDialog")).to_have_count(0)
    settle(page)
    press(page, "1")
    expect(page.locator(f"{TALK} figure:visible")).to_contain_text("WWWW", ignore_case=True)
    press(page, "Home")
    assert not walk(page, "ArrowDown")
