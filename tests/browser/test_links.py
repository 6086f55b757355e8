"""The address and the Share menu."""

import json

from playwright.sync_api import expect

from demo.workspace.links import link, token_of
from demo.workspace.resources import examples, shared_model
from tests.browser.screen import assert_shows, choose, enter, go_to_turn, score, settle, shown_beliefs
from tests.demo.workspace.test_links import TOKEN
from tests.demo.workspace.views import VERSION_1, noisy_dialog, unedited
from tracker.formats import write
from tracker.model import DEFAULT_MODEL


def address(page):
    """The address is written a moment after an edit, or at the next key."""
    settle(page)
    page.keyboard.press("Shift")
    return page.evaluate("location.href")


def screen(page):
    beliefs = shown_beliefs(page)
    model = page.get_by_role("combobox", name="Model").input_value()
    return (
        beliefs,
        model,
        sorted(page.locator(".graph .arc").all_inner_texts()),
        page.locator(".turns").inner_text(),
    )


def shared_link(page):
    page.get_by_role("button", name="Share", exact=True).click()
    return page.get_by_label("Link to this view").input_value()


def test_a_link_in_a_new_browser_gives_the_same_beliefs_edits_included(page, open_page):
    entries, unedited_beliefs = page.evaluate("history.length"), shown_beliefs(page)
    enter(page, "Type the score of italian", "0.7")
    choose(page, "Model", "cnet-gru-average")
    page.get_by_label("Pruning threshold").press("ArrowRight")
    go_to_turn(page, 1)
    enter(page, "Add a rival word", "expensive")
    go_to_turn(page, 2)
    page.locator('.graph .arc[data-word="good"]').click()
    assert shown_beliefs(page) != unedited_beliefs
    assert page.evaluate("history.length") == entries

    other = open_page(address(page))
    assert screen(other) == screen(page)
    assert shared_link(page).partition("?")[2] == address(other).partition("?")[2]
    other.get_by_role("button", name="Reset", exact=True).click()
    settle(other)
    expect(score(other, "italian")).to_have_text(".08")


def test_an_edit_undone_before_the_address_is_written_leaves_no_trace(page):
    page.evaluate(
        """() => {
          const real = setTimeout;
          window.setTimeout = (run, wait, ...rest) => real(run, run.name === "flush" ? 1e9 : wait, ...rest);
        }"""
    )
    page.get_by_label("Score of italian", exact=True).fill("0.7")
    settle(page)
    page.get_by_role("button", name="Undo").click()
    settle(page)
    page.locator('.graph .arc[data-word="chinese"]').click()
    assert "view=" not in address(page)


def test_a_version_1_link_survives_other_pages_and_a_reload(open_page, app_url):
    page = open_page(link(app_url, TOKEN))
    assert_shows(page, shared_model("ensemble").track(VERSION_1.dialog, cleaning=VERSION_1.cleaning)[2])
    before, entries = screen(page), page.evaluate("history.length")
    page.get_by_role("link", name="Play").click()
    page.wait_for_url("**/play?view=*")
    page.reload()
    expect(page.locator(".chat .heard")).to_have_count(3)
    page.get_by_role("link", name="Inspect").click()
    assert screen(page) == before
    assert page.evaluate("history.length") == entries + 2


def test_a_long_dialog_travels_after_the_hash(open_page, app_url):
    page = open_page(link(app_url, token_of(unedited(noisy_dialog(60, steps=15)))))
    settle(page)
    enter(page, "Add a rival word", "korean")
    request, _, fragment = address(page).partition("#")
    assert len(request) < 100 < 16_384 < len(fragment)
    before = screen(page)
    page.reload()
    assert screen(page) == before
    expect(page.locator('.graph .arc[data-word="korean"]')).to_be_visible()


def test_a_damaged_link_gives_a_message_and_the_default_view(open_page, app_url):
    page = open_page(link(app_url, TOKEN[:-9]))
    expect(page.get_by_role("alert")).to_contain_text("damaged or cut short")
    assert_shows(page, shared_model(DEFAULT_MODEL).track(examples()[0])[-1])
    page.goto(f"{app_url}/play?view=long-0")
    expect(page.get_by_text("damaged or cut short")).to_be_visible()
    expect(page.locator(".chat")).to_be_visible()


def test_too_large_a_dialog_says_so_and_offers_the_file(page):
    enter(page, "Type the score of italian", "0.7")
    page.wait_for_url("**/?view=*")
    file = {
        "name": "big.json",
        "mimeType": "text/plain",
        "buffer": write([noisy_dialog(400)], "json").encode(),
    }
    page.get_by_test_id("stPopoverButton").filter(has_text="Open").click()
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.locator(".notes")).to_contain_text("too large for a link")
    page.wait_for_function("!location.href.includes('view=')")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Share", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the dialog file").click()
    assert len(json.loads(download.value.path().read_text())["dialogs"][0]["turns"]) == 400
