"""The Plotly charts of Corpus and Results, those pages on a phone, and files for a paper."""

import json

from playwright.sync_api import expect

from demo.kit.wording import interval
from tests.browser.test_downloads import assert_saves_both_pictures, open_export, saved
from tracker.experiments.results import recorded_results
from tracker.figures.theme import LIGHT

PHONE = (390, 844)
CUT_OFF = """all => all.filter((each) => {
  const { left, right } = each.getBoundingClientRect();
  return left < 0 || right > innerWidth;
}).map((each) => each.textContent)"""
WOZ_TURN = {
    "turn_idx": 0,
    "system_transcript": "",
    "system_acts": [],
    "transcript": "I would like Thai food.",
    "asr": [["I would like Thai food.", 1.0]],
    "turn_label": [["food", "thai"]],
    "belief_state": [{"act": "inform", "slots": [["food", "thai"]]}],
}
WOZ = [{"dialogue_idx": 7, "dialogue": [WOZ_TURN]}]
CALLS = """dialog: <b>one</b>
user: italian food
goals: food=<i>indian</i>
dialog: two
user: thai food
goals: food=thai
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def corpus_of(page, path, text):
    path.write_text(text)
    page.locator(".tile").first.wait_for(timeout=120_000)
    page.locator(".st-key-open_menu button").first.click()
    page.locator(".st-key-open_menu_body input[type=file]").set_input_files(path)
    expect(page.get_by_role("combobox", name="Dialogs")).to_have_value(f"Your file: {path.name}")
    page.keyboard.press("Escape")


def click_on(page, mark):
    """Plotly listens on a layer above its marks."""
    mark.click(force=True)


def test_a_corpus_chart_saves_unseen_and_leads_to_its_turns(open_page, tmp_path):
    page = open_page("corpus")
    corpus_of(page, tmp_path / "calls.txt", CALLS)
    page.get_by_role("button", name="Figures").click()
    page.locator(".files[data-ready]").wait_for()
    assert {"Confused values of food", "<i>indian</i>"} <= assert_saves_both_pictures(page, LIGHT)
    page.keyboard.press("Escape")
    for _ in range(2):
        press(page, "Confused values")
        click_on(page, page.locator(".js-plotly-plot .point path"))
        expect(page.locator(".pill")).to_contain_text("taken for italian")
        press(page, "Clear")
        expect(page.locator(".pager")).to_have_text("2 turns")


def test_the_results_charts_have_the_recorded_figures_and_hover_zoom_and_save(open_page):
    results, page = recorded_results(), open_page("results")
    grid, gain = (page.locator(f".st-key-results_chart_{name} .js-plotly-plot") for name in ("grid", "gain"))
    for split in ("dev", "test"):
        page.get_by_role("radio", name=split).click()
        expect(grid.locator(".ytick")).to_have_text([row.label for row in results.grid])
        expect(grid.locator(".y2tick")).to_contain_text(
            [f"{row.spread(split, 'joint').mean:.3f}" for row in results.grid]
        )
        expect(gain.locator(".y2tick")).to_contain_text(
            [interval(each) for each in results.comparisons if each.split == split]
        )
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for()
    dot = grid.locator(".point").first.bounding_box()
    page.mouse.move(dot["x"] + 5, dot["y"] + 5, steps=20)
    expect(grid.locator(".hovertext")).to_contain_text("Given the batch cnet's best path")

    span = "chart => chart._fullLayout.xaxis.range[1] - chart._fullLayout.xaxis.range[0]"
    whole, box = grid.evaluate(span), grid.locator(".nsewdrag").first.bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 3, box["y"] + 40, steps=4)
    page.mouse.up()
    page.wait_for_function(f"chart => ({span})(chart) < {whole / 2}", arg=grid.element_handle())

    page.locator(".st-key-results_save_grid button").click()
    page.locator(".files[data-ready]").wait_for()
    assert {row.label for row in results.grid} <= assert_saves_both_pictures(page, LIGHT)


def test_a_woz_file_opened_on_the_corpus_page_is_chosen_and_scored(open_page, tmp_path):
    page = open_page("corpus")
    corpus_of(page, tmp_path / "woz.json", json.dumps(WOZ))
    expect(page.locator(".counted")).to_contain_text("Counting 1 of the 1 turn of 1 dialog")
    expect(page.locator(".tile").first).to_contain_text("100.0%")


def test_on_a_phone_tabs_pickers_and_labels_are_whole(open_page):
    def cut_off(selector):
        found = page.locator(selector)
        found.first.wait_for(timeout=120_000)
        return found.evaluate_all(CUT_OFF)

    page = open_page("corpus", size=PHONE)
    assert cut_off(".tabs button, .tabs select, .tile, .table li") == []
    page = open_page("compare", size=PHONE)
    assert cut_off(".overview select, .overview .chip") == []
    assert page.locator(".overview .cells").first.evaluate("row => row.scrollHeight <= row.clientHeight")
    page = open_page("results", size=PHONE)
    assert cut_off(".js-plotly-plot .annotation-text") == []
    assert cut_off(".js-plotly-plot :is(.y2tick, .xtitle)") == []


def test_the_cnet_saves_as_pdf_and_tikz(page):
    open_export(page, LIGHT)
    assert saved(page, "Download PDF").startswith(b"%PDF-")
    assert b"node[word] {chinese}" in saved(page, "Download TikZ")
