"""The Why panel, the Compare page and the Corpus page. Turns are picked from the data, so any weights do."""

import csv
import io
from json import loads

import numpy as np
import pytest
from playwright.sync_api import expect

from demo.screens.corpus.study import ROWS_A_PAGE
from demo.workspace.resources import examples
from tests.browser.screen import assert_shows, settle, shown_beliefs
from tests.made_up import coffee_dialogs, tiny_model
from tracker import explain, load_model, write
from tracker.analysis import Collection, Filter, Outcome, accuracy, rows, survey
from tracker.corpora.dstc2.corpus import Corpus
from tracker.dialog import EPSILON
from tracker.model import DEFAULT_MODEL
from tracker.model.files import save_model


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def at_rest(page):
    """Wait for the panel too, and for the reruns that follow an edit."""
    expect(page.locator('.surface[data-busy="true"], .stale')).to_have_count(0)
    settle(page)


def explained_belief(page):
    at_rest(page)
    return float(page.locator(".asked output").get_attribute("data-belief"))


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value.path().read_bytes()


def lines_of(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def first_rescue(model, dev, saved):
    """The first row whose belief needs a word off the best path more than any other hypothesis."""
    for place, row in enumerate(saved):
        decision, dialog = row.disputed[0], dev.dialog(row.turn.dialog)
        found = explain(model, dialog, decision.slot, decision.value, row.turn.turn, most_removals=60)
        word = min(found.hypotheses, key=lambda each: each.removal_effect or 0)
        if word.arcs and word.word != EPSILON and word.removal_effect < -0.2:
            best = dialog.turns[word.turn].cnet.steps[word.step].best
            if best.id not in word.arcs:
                return place, row, found, word
    pytest.fail("no hypothesis off the best path saved any turn")


def test_from_a_turn_that_the_cnet_saved_to_the_word_that_saved_it(open_page, dstc2_dir):
    page = open_page("corpus")
    model, dev = load_model(DEFAULT_MODEL), Collection.of_split(Corpus(dstc2_dir), "dev")
    table = rows(survey(model, dev), baseline=survey(load_model("1best-gru-everyday"), dev))
    saved = Filter(Outcome.SAVED).apply(table)
    place, row, found, word = first_rescue(model, dev, saved)
    pages, place = divmod(place, ROWS_A_PAGE)

    page.locator(".tile").first.wait_for(timeout=120_000)
    expect(page.locator(".tile").first).to_contain_text(f"{accuracy(table).fraction:.1%}")
    expect(page.locator(".counted")).to_contain_text(f"Counting {accuracy(table).whole:,} of")
    press(page, f"{len(saved):,} cnet right, 1-best wrong")
    expect(page.locator(".pager")).to_contain_text(f"{len(saved):,} turns")
    for number in range(1, pages + 1):
        press(page, "Later rows")
        expect(page.locator(".pager")).to_contain_text(f"{number * ROWS_A_PAGE + 1}–")
    page.locator(".table li button").nth(place).click()

    expect(page.locator(".asked h2")).to_have_text(f"Why {found.slot} = {found.value}?")
    expect(page.locator(".beliefs h2")).to_have_text(f"Beliefs after turn {row.turn.turn + 1}")
    assert explained_belief(page) == pytest.approx(found.belief, abs=1e-4)
    page.get_by_role("button", name="removal effect").click()
    at_rest(page)
    effects = page.locator(".ranking .effect")
    amounts = effects.evaluate_all("bars => bars.map(({dataset}) => Number(dataset.amount))")
    listed = min(range(len(amounts)), key=lambda index: abs(amounts[index] - word.removal_effect))
    assert amounts[listed] == pytest.approx(word.removal_effect, abs=1e-4)
    effects.nth(listed).click()
    at_rest(page)
    expect(page.locator(".graph .arc.selected")).to_have_attribute("data-word", word.word)
    expect(page.locator(".exchange h2")).to_contain_text(f"Turn {word.turn + 1} of")

    page.locator(".ranking [data-here]").get_by_role("button", name="Remove").click()
    assert explained_belief(page) == pytest.approx(found.belief + word.removal_effect, abs=1e-3)
    assert explained_belief(page) < found.belief - 0.2

    page.get_by_role("link", name="Corpus").click()
    expect(page.get_by_text("This counts your edits to 1 dialog.")).to_be_visible(timeout=60_000)

    # Without the word, the turn may no longer be one that the cnet saved. With it, it is.
    page.get_by_role("link", name="Inspect").click()
    at_rest(page)
    press(page, "Undo")
    assert explained_belief(page) == pytest.approx(found.belief, abs=1e-4)
    page.get_by_role("link", name="Corpus").click()
    expect(page.locator(".table li").nth(place)).to_have_attribute("data-here", "")


def test_a_belief_is_explained_flipped_and_exported(page):
    before = shown_beliefs(page)
    page.locator('.belief[data-slot="food"]').first.click()
    expect(page.locator(".graph .contribution").first).to_be_visible()
    belief = explained_belief(page)
    assert page.locator(".foot").bounding_box()["y"] < 720
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")

    page.get_by_label("The value that should win").select_option("italian")
    press(page, "Search")
    press(page, "Apply")
    at_rest(page)
    expect(page.locator('.belief[data-slot="food"]').first).to_have_attribute("data-value", "italian")
    assert explained_belief(page) < belief
    press(page, "↶ Undo the flip")
    at_rest(page)
    assert shown_beliefs(page) == before

    page.locator(".st-key-why_menu").get_by_role("button").click()
    lines = lines_of(downloaded(page, "Attributions (CSV)"))
    assert sum(float(each["contribution"]) for each in lines) == pytest.approx(
        float(lines[0]["logit"]), abs=1e-3
    )
    arrays = np.load(io.BytesIO(downloaded(page, "Trace (NPZ)")), allow_pickle=False)
    assert len(arrays["beliefs"]) == len(examples()[0].turns)
    page.keyboard.press("Escape")

    press(page, "Units")
    page.locator(".bearing li button").nth(2).click()
    unit = page.locator(".bearing li").nth(2).locator("span").first.inner_text()
    expect(page.locator(".course h3")).to_contain_text(f"Unit {unit} through")

    press(page, "Similar steps")
    page.get_by_label("Where to look").select_option("The examples")
    nearest = page.locator(".alike li button").first
    dialog, turn = (loads(nearest.get_attribute("data-do"))[name] for name in ("dialog", "turn"))
    nearest.click()
    at_rest(page)
    assert_shows(page, load_model(DEFAULT_MODEL).track(examples()[dialog])[turn])


def test_an_edit_on_the_compare_page_is_set_against_the_original(open_page):
    page = open_page("compare")
    expect(page.get_by_label("Left model")).to_have_value("1best-gru-everyday")
    expect(page.get_by_label("Right model")).to_have_value(DEFAULT_MODEL)
    press(page, "Original and edit")
    expect(page.locator(".modes")).to_contain_text("Nothing is edited yet")
    box = page.locator('.right .arc[data-word="italian"] text').first.bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 240, box["y"] + 10, steps=3)
    page.mouse.up()
    expect(page.locator(".disputed .differs").last).to_contain_text("italian")
    expect(page.locator(".disputed")).to_have_count(1)
    press(page, "Inspect →")
    assert shown_beliefs(page)["food", "italian"] > 0.5


def test_an_own_file_and_model_on_the_corpus_page(open_page, tmp_path):
    dialogs = coffee_dialogs(8, seed=5)
    (tmp_path / "orders.json").write_text(write(dialogs, "json"))
    save_model(tiny_model(), tmp_path / "coffee.safetensors")
    page = open_page()
    settle(page)
    page.locator(".st-key-open_menu button").first.click()
    page.locator(".st-key-open_menu_body input[type=file]").set_input_files(
        [tmp_path / "orders.json", tmp_path / "coffee.safetensors"]
    )
    page.locator('.belief[data-slot="drink"]').first.wait_for()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Corpus").click()

    expect(page.locator(".counted")).to_contain_text("Counting 24 of the 24 turns of 8 dialogs")
    page.get_by_label("Slot", exact=True).select_option("size")
    page.get_by_label("Word", exact=True).fill("much")
    page.get_by_label("Word", exact=True).press("Enter")
    expect(page.locator(".pager")).to_have_text("8 turns")
    page.get_by_role("button", name="Data").click()
    lines = lines_of(downloaded(page, "Table (CSV)"))
    assert [(each["dialog"], each["gold"]) for each in lines] == [
        (each.id, each.turns[2].goals[1][1]) for each in dialogs
    ]
    press(page, "Work out the attributions")
    assert {each["slot"] for each in lines_of(downloaded(page, "Attributions of 8 turns"))} == {"size"}
    page.keyboard.press("Escape")
    press(page, "Pruning")
    expect(page.get_by_role("row", name="Accuracy")).to_contain_text("%")
