"""Editing by touch and by keyboard, and the slips that people make."""

import pytest
from playwright.sync_api import expect

from demo.workspace.links import read_token
from tests.browser.live.view import drag, swipe
from tests.browser.screen import arc, choose, enter, leading, score, settle, shown_beliefs


def test_a_touch_drag_flips_the_belief(open_page):
    page = open_page(size=(1024, 768), has_touch=True)
    assert shown_beliefs(page)["food", "chinese"] > 0.5
    with swipe(page, arc(page, "italian"), 120):
        assert leading(page, "food") == "italian"
    assert shown_beliefs(page)["food", "italian"] > 0.5


def test_a_double_click_removes_one_thing_and_the_focus_stays_near(page):
    enter(page, "Utterance", "(thai .5 | tie .3 | high .2)")
    page.get_by_role("button", name="Remove tie").dblclick(delay=200)
    settle(page)
    expect(page.locator(".hypothesis")).to_have_count(2)
    expect(page.locator(".hypothesis :focus")).to_have_count(1)
    page.get_by_role("button", name="Add turn").click()
    page.get_by_role("button", name="Remove turn").dblclick(delay=200)
    settle(page)
    expect(page.locator(".turns .list button")).to_have_count(2)


def test_the_first_tab_stop_leads_to_a_slider_and_keys_move_an_arc(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".hypothesis.selected .slider")).to_be_focused()
    page.get_by_label("Score of change", exact=True).focus()
    expect(page.locator(".hypothesis.selected")).to_have_attribute("data-word", "change")
    arc(page, "italian").click()
    settle(page)
    page.keyboard.press("+")
    expect(page.get_by_label("Type the score of italian")).to_have_value("0.13")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Score of italian", exact=True)).to_be_focused()


def test_a_new_dialog_has_its_own_name_and_its_link_follows_undo(page):
    page.get_by_role("button", name="New").click()
    page.get_by_role("button", name="New dialog").click()
    expect(page.locator(".turns .list button")).to_have_count(1)
    enter(page, "Utterance", "korean food")
    page.get_by_role("button", name="New").click()
    page.get_by_label("Name of this dialog").fill("Friday")
    page.keyboard.press("Escape")
    expect(page.get_by_role("combobox", name="Dialog")).to_have_value("✎ Friday")

    page.get_by_role("button", name="Share", exact=True).click()
    link = page.get_by_label("Link to this view")
    renamed = link.input_value()
    assert read_token(renamed.partition("view=")[2]).dialog.id == "Friday"
    page.keyboard.press("Control+z")
    expect(link).not_to_have_value(renamed)
    assert read_token(link.input_value().partition("view=")[2]).dialog.id == "My dialog 1"
    expect(page.get_by_role("combobox", name="Dialog")).to_have_value("✎ My dialog 1")


def test_the_missing_mass_can_be_dragged(page):
    enter(page, "Utterance", "(thai 0.3 | tie 0.1) food")
    with drag(page, arc(page, "<eps>"), -400):
        pass
    expect(score(page, "thai")).to_have_text(".75")


def test_ten_quick_presses_of_plus_all_count(page):
    arc(page, "italian").click()
    page.keyboard.type("+" * 10)
    settle(page)
    expect(score(page, "italian")).to_have_text(".58")


def test_a_drag_to_1_and_back_restores_the_rivals_and_a_merged_arc_reaches_0(page):
    enter(page, "Utterance", "(thai .4 | tie .3 | uh .2 | um .1) food")
    for value in ("1", "0.4"):
        page.get_by_label("Score of thai", exact=True).fill(value)
    expect(score(page, "tie")).to_have_text(".30")
    with drag(page, arc(page, "<eps>"), -400):
        pass
    expect(score(page, "thai")).to_have_text(".57")


@pytest.mark.parametrize("screen", ["Inspect", "Compare"])
def test_the_arcs_that_python_draws_follow_the_rules_of_the_inspector(open_page, screen):
    page = open_page(has_touch=True)
    enter(page, "Utterance", "(thai .4 | Thai. .1 | tie .16 | high .09) food")
    settle(page)
    page.get_by_role("link", name=screen).click()
    graph = page.locator(".live .graph" if screen == "Inspect" else ".card.right .graph")

    def word(name):
        return graph.locator(f'.arc[data-word="{name}"]').first

    def pull(name, pixels, shown):
        with drag(page, word(name).locator(".word, .frame"), pixels):
            pass
        expect(word("thai").get_by_text(shown, exact=True)).to_be_attached()

    with swipe(page, word("food").locator(".word, .frame"), -90):
        pass
    pull("thai", 300, "1.00")
    word("thai").focus()
    page.keyboard.type("-" * 10)
    expect(word("tie").get_by_text(".16", exact=True)).to_be_attached()
    pull("<eps>", -300, ".67")
    expect(word("tie").get_by_text(".21", exact=True)).to_be_attached()
    expect(word("food").get_by_text("1.00", exact=True)).to_be_attached()


def test_undo_takes_back_one_edit_whatever_came_between(page):
    for value in ("0.3", "0.5", "0.7"):
        enter(page, "Type the score of italian", value)
    choose(page, "Model", "cnet-lstm")
    page.get_by_role("button", name="Undo").click()
    expect(score(page, "italian")).to_have_text(".50")

    page.get_by_role("button", name="New").click()
    page.get_by_label("Name of this dialog").fill("Friday")
    page.keyboard.press("Escape")
    expect(page.get_by_role("combobox", name="Dialog")).to_have_value("✎ Friday")
    settle(page)
    with drag(page, arc(page, "italian"), 40):
        pass
    page.get_by_role("button", name="Undo").click()
    settle(page)
    expect(score(page, "italian")).to_have_text(".50")
    expect(page.get_by_role("combobox", name="Dialog")).to_have_value("✎ Friday")
