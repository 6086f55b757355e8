"""The Play page: a call by keyboard and by voice."""

import re

from playwright.sync_api import expect

import tracker
from tests.browser import screen
from tests.browser.live import view
from tests.browser.server import CHROMIUM
from tests.browser.test_downloads import saved
from tests.speech.test_recogniser import CHEAP_THAI


def open_call(open_page):
    page = open_page("play")
    expect(page.locator(".suggestions")).to_be_visible()
    return page


def say(page, text):
    view.enter(page, "Say something", text)
    page.locator('.st-key-call [data-busy="false"]').wait_for()
    return reply(page).inner_text()


def reply(page):
    return page.locator(".system > p:first-child").last


def test_a_newcomer_gets_a_phone_number_after_a_change_of_mind(open_page, tmp_path):
    page = open_call(open_page)
    say(page, "I'd like something cheap in the north, Thai please")
    assert "Indian" in say(page, "Not that, Indian instead")
    assert re.search(r"phone number of .* is \d", say(page, "What's their phone number?"))
    page.get_by_role("button", name="Save").click()
    (path := tmp_path / "call.json").write_bytes(saved(page, "Dialog file"))
    view.assert_shows(page, tracker.load_model().track(tracker.read(path)[0])[-1])


def test_a_score_changed_in_the_inspector_changes_the_reply_and_keeps_later_turns(open_page):
    page = open_call(open_page)
    asked = say(page, "(change .55 | chinese .45) food")
    expect(page.locator(".reason")).to_contain_text("chinese is only", ignore_case=True)
    expect(page.locator(".one-best")).to_be_visible()
    say(page, "yes")
    page.get_by_role("button", name="Inspect turn 1").click()
    screen.settle(page)
    screen.enter(page, "Type the score of chinese", "1")
    page.get_by_role("button", name="Add turn").click()
    expect(page.get_by_label("System", exact=True)).to_have_value("request(area)")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("link", name="Play").click()
    expect(page.locator(".instead.now")).to_contain_text("Which part of town")
    expect(page.locator(".chat")).to_contain_text(asked)
    page.get_by_role("button", name="Go on from here").click()
    expect(page.locator(".heard")).to_have_count(1)
    page.get_by_label("Confirm unless surer than").fill("1")
    expect(reply(page)).to_have_text("Did you say Chinese food?")


def test_a_look_at_play_leaves_the_dialog_that_was_in_view(page):
    picker = page.get_by_role("combobox", name="Dialog")
    example = picker.input_value()
    for name, dialog in (("Play", "Call 1"), ("Compare", example)):
        page.get_by_role("link", name=name).click()
        expect(picker).to_have_value(dialog)


def test_noise_bad_text_and_odd_venues_each_let_the_call_go_on(open_page):
    page = open_call(open_page)
    for text, cause in (("  ", "Type what you want"), ("(thai .6 | food", "(")):
        view.enter(page, "Say something", text)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    page.reload()
    expect(page.get_by_label("Say something")).to_have_value("(thai .6 | food")
    page.get_by_role("button", name="Venues").click()
    table = b"name,food,area,pricerange\n<img src=x>,thai,north,cheap\nB,martian,north,cheap"
    for data, shown in ((b"\n", "it is empty"), (table, "'martian' in row 3")):
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": data}
        page.locator(".st-key-venues_menu_body input[type=file]").set_input_files(file)
        expect(page.locator(".st-key-venues_menu_body")).to_contain_text(shown)
    page.keyboard.press("Escape")
    expect(page.locator(".chat header")).to_contain_text("mine.csv")
    assert "<img src=x>" in say(page, "thai food")
    page.get_by_label("Noise").fill("0.5")
    say(page, "what is the address and the phone number of that restaurant")
    expect(page.locator(".heard").last.locator("small").first).to_be_visible()


def test_a_recording_becomes_a_turn_and_is_answered(browser, server, pocketsphinx):
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    flags.append(f"--use-file-for-fake-audio-capture={CHEAP_THAI}%noloop")
    speaking = browser.browser_type.launch(executable_path=CHROMIUM, args=flags)
    (page := speaking.new_page()).goto(f"{server.url}/play")
    page.get_by_role("button", name="Record").click(timeout=90_000)
    expect(page.locator(".microphone")).to_have_text("Stop")
    page.wait_for_timeout(3500)
    page.locator(".microphone").click()
    expect(page.locator(".heard")).to_contain_text("thai", ignore_case=True)
    expect(page.locator(".system")).to_have_count(2)
    speaking.close()


def test_on_a_phone_the_field_is_in_view(open_page):
    expect(open_page("play", size=(390, 760)).get_by_label("Say something")).to_be_in_viewport(ratio=1)
