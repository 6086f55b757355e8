"""Typed text is never lost without a message: not to a quick tap, and not to a server that stands still."""

import os
import signal

import pytest
from playwright.sync_api import expect

import tracker
from demo.workspace.links import read_token
from tests.browser.live import view
from tests.browser.screen import arc, assert_shows, enter, leading, score, settle, turns
from tests.browser.test_downloads import saved

SENTENCE = "korean food in the west"


@pytest.fixture(params=["click", "tap"])
def typed(request, open_page):
    """A page with a sentence in its field and no Enter, and a way to press a control at once."""
    page = open_page(has_touch=request.param == "tap")
    settle(page)
    page.get_by_label("Utterance").fill(SENTENCE)
    return page, lambda role, name: getattr(page.get_by_role(role, name=name).first, request.param)()


def last_words(dialog):
    return " ".join(dialog.turns[-1].cnet.best_path())


def test_save_holds_the_sentence(typed):
    page, press = typed
    press("button", "Save")
    with page.expect_download() as download:
        page.locator(".st-key-save_menu_body").get_by_role("button", name="Dialog file").first.click()
    assert last_words(tracker.read(download.value.path())[0]) == SENTENCE


def test_share_holds_the_sentence(typed):
    page, press = typed
    press("button", "Share")
    link = page.get_by_label("Link to this view")
    link.wait_for()
    settle(page)
    assert last_words(read_token(link.input_value().partition("view=")[2]).dialog) == SENTENCE


def test_new_opens_and_the_sentence_stays_with_its_dialog(typed):
    page, press = typed
    name = page.get_by_role("combobox", name="Dialog").input_value()
    press("button", "New")
    page.get_by_role("button", name="New dialog").click()
    expect(turns(page)).to_have_count(1)
    page.get_by_role("combobox", name="Dialog").click()
    page.get_by_role("option", name=name).click()
    expect(turns(page).last).to_contain_text(SENTENCE)


def test_another_page_has_the_sentence(typed):
    page, press = typed
    press("link", "Compare")
    expect(page.locator('.card .arc[data-word="korean"]').first).to_be_visible()


def test_the_saved_player_has_the_sentence(typed):
    page, press = typed
    press("button", "Export")
    page.locator(".files[data-ready]").wait_for()
    assert b'"word":"korean"' in saved(page, "Save player")


def test_refused_text_is_quoted_when_a_turn_is_added_over_it(page):
    page.get_by_label("Utterance").fill("(thai 60 | indian 40) food")
    page.get_by_role("button", name="Add turn").click()
    expect(page.get_by_role("alert")).to_contain_text("(thai 60 | indian 40) food")
    turns(page).nth(1).click()
    expect(page.get_by_label("Utterance")).to_have_value("(thai 60 | indian 40) food")


def test_the_field_holds_the_turn_to_amend_and_a_smiley_is_text(page):
    field = page.get_by_label("Utterance")
    enter(page, "Utterance", "thai food :)")
    expect(page.get_by_role("alert")).to_have_count(0)
    field.press("End")
    field.press_sequentially(" in the north\n")
    assert (leading(page, "food"), leading(page, "area")) == ("thai", "north")


def test_the_screen_follows_while_the_server_stands_still_and_it_catches_up(page, server):
    os.kill(server.pid, signal.SIGSTOP)
    try:
        with view.drag(page, arc(page, "italian"), 400):
            assert leading(page, "food") == "italian"
        page.get_by_role("button", name="Add turn").click()
        view.enter(page, "Utterance", "in the west")
        assert leading(page, "area") == "west"
    finally:
        os.kill(server.pid, signal.SIGCONT)
    settle(page)
    page.get_by_role("button", name="Share", exact=True).click()
    dialog = read_token(page.get_by_label("Link to this view").input_value().partition("view=")[2]).dialog
    assert [turn.cnet.best_path()[-1] for turn in dialog.turns[1:]] == ["food", "west"]
    assert_shows(page, tracker.load_model().track(dialog)[-1])
    page.keyboard.press("Escape")
    turns(page).nth(1).click()
    expect(score(page, "italian")).to_have_text("1.00")
