"""Reaching into the network, bringing a rival, labelling and fine-tuning."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import tracker
from demo.workspace.resources import examples
from tests.browser import screen
from tests.browser.server import running_app
from tests.browser.test_downloads import saved
from tests.browser.test_links import address
from tests.browser.test_opening import done, upload
from tests.training.dishes import TAUGHT, dish_dialogs

RIVAL = """def track(dialog):
    goals, answers = {}, []
    for turn in dialog.turns:
        for word in turn.cnet.best_path():
            if word in ("north", "south", "east", "west", "centre"):
                goals = goals | {"area": word}
        answers.append(goals)
    return answers
"""


def test_one_click_shuts_a_gate_and_links_and_pages_keep_it(page, open_page, tmp_path):
    model, before = tracker.load_model(), screen.shown_beliefs(page)
    held = model.intervene(tracker.Hold(tracker.Quantity.UPDATE, 1.0, units="food", word="chinese"))
    page.locator('.hypothesis[data-word="chinese"] .bar[data-slot="food"]').click()
    screen.assert_shows(page, beliefs := held.track(examples()[0])[-1])
    assert beliefs.goals["food"]["chinese"] < 0.5 < before["food", "chinese"]
    assert beliefs.goals["area"]["south"] == pytest.approx(before["area", "south"], abs=0.02)
    expect(page.locator('.belief[data-value="chinese"] .tick')).to_be_visible()
    page.get_by_label("Pooling").select_option(label="Max: hₜ = maxᵢ hᵢ")
    page.get_by_role("button", name="Why", exact=True).click()
    expect(page.locator(".invitation")).to_contain_text("max pooling")
    beliefs = held.intervene(tracker.Pool("max")).track(examples()[0])[-1]
    screen.assert_shows(open_page(address(page)), beliefs)
    page.get_by_role("button", name="Export").click()
    (path := tmp_path / "page.html").write_bytes(saved(page, "Save player"))
    expect(open_page(path.as_uri()).locator(".altered")).to_contain_text("max pooling")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Restore").click()
    assert screen.shown_beliefs(page) == before


def test_a_changed_goal_carries_forward_until_it_changes_again(page):
    goals = ("food=thai", "food=thai, area=north", "food=greek, area=north")
    upload(page, {"mine.txt": "".join(f"user: yes\ngoals: {each}\n" for each in goals).encode()})
    done(page)
    page.get_by_role("button", name="Labels").click()
    screen.enter(page, "Goals", "Food: North American  pricerange=cheap")
    for turn, expected in ((2, "food=north american, area=north"), (3, "food=greek, area=north")):
        screen.go_to_turn(page, turn)
        expect(page.get_by_label("Goals")).to_have_value(f"{expected}, pricerange=cheap")
    screen.enter(page, "Goals", "thai")
    expect(page.get_by_role("alert")).to_contain_text("not a goal like food=thai")
    page.get_by_label("Goals").press("Escape")
    screen.enter(page, "Utterance", "korean food and the phone number")
    screen.arc(page, "korean").click()
    page.keyboard.press("a")
    expect(page.get_by_label("Goals")).to_have_value("food=korean")
    expect(page.get_by_label("Requests")).to_have_value("phone")


def test_from_a_file_to_a_corrected_label_a_tuned_model_and_what_it_fixed(page):
    first, *others = dish_dialogs(TAUGHT, 15)
    mistaken = replace(first, turns=(replace(first.turns[0], goals=(("food", "thai"),)),))
    upload(page, {"orders.json": tracker.write([mistaken, *others], "json").encode()})
    done(page)
    page.get_by_role("link", name="Corpus").click()
    page.locator(".table button").first.click()
    screen.settle(page)
    screen.enter(page, "Goals", "food=jollof")
    expect(page.locator(".notes")).to_contain_text("no output for food=jollof")
    page.keyboard.press("n")
    expect(screen.arc(page, "laksa")).to_be_visible()
    page.get_by_role("link", name="Corpus").click()
    expect(page.locator(".counted")).to_contain_text("your edits to 1 dialog")
    page.get_by_role("button", name="Tune").click()
    page.get_by_role("button", name="Fine-tune").click()
    page.get_by_text("Tuning…").wait_for()
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Carry on").click()
    page.get_by_role("button", name="Tune").click()
    page.get_by_role("button", name="Fine-tune").click()
    page.get_by_text("Tuning…").wait_for()
    untuned = page.evaluate("keeper.view")
    page.locator(".st-key-open_menu button").first.click()
    page.locator(".st-key-open_menu_body").wait_for()
    page.keyboard.press("Escape")
    expect(page.locator(".st-key-tune_menu_body")).to_contain_text(
        "held out, joint accuracy", timeout=240_000
    )
    page.keyboard.press("Escape")
    expect(page.get_by_role("combobox", name="Rival")).to_have_value("cnet-gru-everyday")
    page.wait_for_function("before => keeper.view !== before && !keeper.store.unsaved.size", arg=untuned)
    page.reload()
    expect(page.locator(".counted")).to_contain_text("flatter it here. On 3 dialogs held out")
    expect(page.get_by_role("button", name="broken by the first")).to_be_visible()
    page.get_by_role("button", name="fixed by the first").click()
    expect(page.locator(".table li").first).to_contain_text("jollof")


def test_a_function_named_on_the_command_line_scores_the_same_in_the_app(dstc2_dir, open_page, tmp_path):
    (path := tmp_path / "mine.py").write_text(RIVAL)
    command = ["evaluate", "--split", "dev", "--against", f"{path}:track", "--json"]
    ran = subprocess.run(
        [sys.executable, "-c", "from tracker.cli import main; main()", *command], capture_output=True
    )
    found = json.loads(ran.stdout)
    with running_app(("demo.cli", "--against", f"{path}:track")) as server:
        page = open_page(f"{server.url}/corpus")
        lead = found["against"]
        figures = [f"{100 * each['joint']['accuracy']:.1f}%" for each in (found, lead["scores"])]
        expect(page.locator("div.tile b")).to_have_text(figures, timeout=120_000)
        expect(page.locator(".counted")).to_contain_text(
            f"{100 * lead['low']:+.2f} to {100 * lead['high']:+.2f}"
        )
        page.get_by_role("link", name="Compare").click()
        expect(page.locator(".left h2")).to_have_text("mine.py:track")
        expect(page.locator(".left .readout")).to_have_count(0)
        expect(page.locator(".right .readout").first).to_be_visible()
        page.close()
