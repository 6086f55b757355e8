"""Editing by touch and by keyboard, and the slips that people make."""

from playwright.sync_api import expect

from demo.workspace.links import read_token
from tests.browser.screen import arc, enter, settle, shown_beliefs


def test_a_touch_drag_flips_the_belief(open_page):
    page = open_page(size=(1024, 768), has_touch=True)
    assert shown_beliefs(page)["food", "chinese"] > 0.5
    box, device = arc(page, "italian").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + 20, box["y"] + 10
    for kind, distance in (("touchStart", 0), *(("touchMove", 20 * step) for step in range(1, 11))):
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + distance, "y": y}]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.get_by_label("Type the score of italian")).to_have_value("0.99")
    assert shown_beliefs(page)["food", "italian"] > 0.5


def test_a_double_click_removes_one_thing_and_the_focus_stays_near(page):
    enter(page, "Type the user's utterance", "(thai .5 | tie .3 | high .2)")
    page.get_by_role("button", name="Remove tie").dblclick(delay=200)
    settle(page)
    expect(page.locator(".rows .word")).to_have_count(2)
    expect(page.get_by_role("button", name="Remove high")).to_be_focused()
    page.get_by_role("button", name="+ Add turn").click()
    page.get_by_role("button", name="Remove turn 3").dblclick(delay=200)
    settle(page)
    expect(page.locator(".turns li")).to_have_count(2)


def test_the_first_tab_stop_leads_to_a_slider_and_keys_move_an_arc(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".rows [data-here] [type=range]")).to_be_focused()
    arc(page, "italian").click()
    settle(page)
    page.keyboard.press("+")
    expect(page.get_by_label("Type the score of italian")).to_have_value("0.13")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Score of italian", exact=True)).to_be_focused()


def test_a_new_dialog_has_its_own_name_and_its_link_follows_undo(page):
    page.get_by_role("button", name="New").click()
    page.get_by_role("button", name="New dialog").click()
    expect(page.locator(".turns li")).to_have_count(1)
    enter(page, "Type the user's utterance", "korean food")
    page.get_by_role("button", name="New").click()
    page.get_by_label("Name of this dialog").fill("Friday")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("combobox", name="Dialog")).to_have_value("Friday")

    page.get_by_role("button", name="Share", exact=True).click()
    link = page.get_by_label("Link to this view")
    renamed = link.input_value()
    assert read_token(renamed.partition("view=")[2]).dialog.id == "Friday"
    page.keyboard.press("Control+z")
    expect(link).not_to_have_value(renamed)
    assert read_token(link.input_value().partition("view=")[2]).dialog.id == "My dialog 1"
    expect(page.get_by_role("combobox", name="Dialog")).to_have_value("My dialog 1")


def test_the_missing_mass_can_be_dragged(page):
    enter(page, "Type the user's utterance", "(thai 0.3 | tie 0.1) food")
    box = page.locator('.graph [data-key="missing"] text').first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 88, y, steps=4)
    page.mouse.up()
    expect(page.locator('.graph .arc[data-word="thai"]')).to_have_attribute("data-score", "0.6000")
