import pytest
from playwright.sync_api import expect

from demo.workspace.resources import examples, shared_model
from tests.browser.screen import (
    INSPECTOR,
    arc,
    assert_shows,
    choose,
    enter,
    go_to_turn,
    settle,
    shown_beliefs,
)
from tracker.corpora.dstc2.corpus import Corpus
from tracker.dialog import edits
from tracker.model import DEFAULT_MODEL

TURN = 1


def tracked(dialog, model=DEFAULT_MODEL):
    return shared_model(model).track(dialog)[TURN]


def rescored(*changes):
    """The first example after setting these words' scores, one after another."""
    dialog = examples()[0]
    cnet = dialog.turns[TURN].cnet
    ids = {each.word: each.id for step in cnet.steps for each in step.hypotheses}
    for word, score in changes:
        cnet = edits.set_score(cnet, ids[word], score)
    return edits.with_cnet(dialog, TURN, cnet)


@pytest.mark.parametrize(("size", "dark"), [((1280, 720), False), ((1920, 1080), True)])
def test_it_opens_on_an_example_with_everything_in_view(open_page, size, dark):
    page = open_page(size=size, dark=dark)
    assert_shows(page, tracked(examples()[0]))
    expect(page.locator(INSPECTOR)).to_have_css("color-scheme", "dark" if dark else "light")
    for part in (".steps", ".beliefs", ".hypothesis >> nth=-1", ".pooled", ".story", ".transport"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def test_selecting_an_arc_shows_its_step_by_pointer_and_by_keyboard(page):
    arc(page, "good").click()
    expect(page.locator(".cell h2")).to_have_text("Step 4")
    expect(page.locator(".hypothesis.selected .word")).to_have_value("good")
    expect(page.locator(".hypothesis .strip")).to_have_count(2 * 4)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator(".hypothesis.selected .word")).to_have_value("food")


def test_dragging_an_arc_flips_the_belief_and_undo_takes_it_back(page):
    box = arc(page, "italian").bounding_box()
    x, y = box["x"] + 30, box["y"] + 10
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 300, y, steps=6)
    expect(page.get_by_label("Type the score of italian")).to_have_value("1.00")
    page.mouse.move(x + 0.72 * 0.82 * page.locator(".step.now").bounding_box()["width"], y, steps=4)
    page.mouse.up()
    dropped = float(page.get_by_label("Type the score of italian").input_value())
    assert dropped == pytest.approx(0.85, abs=0.1)
    assert_shows(page, tracked(rescored(("italian", dropped))))
    expect(page.locator('.belief[data-slot="food"]').first).to_have_attribute("data-value", "italian")
    expect(page.locator('.belief[data-value="chinese"] .tick')).to_have_count(1)
    page.keyboard.press("Control+z")
    assert_shows(page, tracked(examples()[0]))
    expect(page.locator(".belief .tick")).to_have_count(0)
    page.get_by_role("button", name="Redo").click()
    assert_shows(page, tracked(rescored(("italian", dropped))))
    page.get_by_role("button", name="Reset", exact=True).click()
    assert_shows(page, tracked(examples()[0]))


@pytest.mark.parametrize("pause_ms", [0, 25])
def test_ten_quick_edits_all_arrive_in_order(page, pause_ms):
    changes = [(("chinese", "italian", "change")[index % 3], 0.15 + 0.03 * index) for index in range(10)]
    page.locator(".cell").evaluate(
        """async (rows, [changes, pause]) => {
          for (const [word, score] of changes) {
            const field = rows.querySelector(`[aria-label="Type the score of ${word}"]`);
            field.value = score;
            field.dispatchEvent(new Event("input"));
            field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
            if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
          }
        }""",
        [changes, pause_ms],
    )
    assert_shows(page, tracked(rescored(*changes)))
    page.get_by_role("button", name="Undo").click(click_count=9)
    assert_shows(page, tracked(rescored(changes[0])))


def test_a_primary_button_is_legible_in_the_dark_theme(open_page):
    page = open_page(dark=True)
    settle(page)
    page.get_by_role("button", name="Save").click()
    expect(page.locator('[data-testid^="stBaseButton-primary"]').first).to_have_css("color", "oklch(0 0 0)")


def test_two_tabs_never_see_each_others_edits(page):
    other = page.context.new_page()
    other.goto(page.url)
    settle(other)
    enter(page, "Type the score of italian", "0.9")
    enter(other, "Type the score of chinese", "0.2")
    assert_shows(other, tracked(rescored(("chinese", 0.2))))
    go_to_turn(page, 1)
    choose(page, "Model", "1best-gru")
    go_to_turn(page, 2)
    assert_shows(page, tracked(rescored(("italian", 0.9)), "1best-gru"))


def test_a_refused_edit_keeps_what_was_typed_and_words_stay_text(page):
    enter(page, "System", "request food")
    expect(page.locator(".notices")).to_contain_text("not a system act")
    expect(page.get_by_label("System")).to_have_value("request food")
    assert_shows(page, tracked(examples()[0]))
    page.keyboard.press("Escape")
    page.get_by_label("Insert a word after").click()
    page.keyboard.type("<img/src=x/onerror=alert(1)>\n")
    expect(page.locator(".turns [aria-current]")).to_contain_text("<img/src=x/onerror=alert(1)>")
    expect(page.locator(f"{INSPECTOR} img:not(.strip)")).to_have_count(0)


def test_charts_are_drawn_only_when_open_and_follow_edits(page):
    chart = page.get_by_test_id("stPlotlyChart")
    expect(chart).to_have_count(0)
    page.get_by_role("button", name="Beliefs over time").click()
    page.get_by_role("radio", name="Word by word").click()
    page.get_by_role("radio", name="food").click()
    enter(page, "Utterance", "korean food")
    expect(chart.locator(".legendtext", has_text="korean")).to_be_visible()
    page.get_by_role("button", name="Pooled states").click()
    expect(page.locator("div.written")).to_contain_text("korean")
    page.get_by_role("radio", name="Units’ state").click()
    expect(chart.locator(".heatmaplayer image")).to_have_count(1)


def test_a_dstc2_dialog_opens_with_its_transcript_and_labels(dstc2_dir, page):
    corpus = Corpus(dstc2_dir)
    dialog = corpus.dialog(corpus.ids("dev")[0])
    before = shown_beliefs(page)
    page.get_by_role("button", name="DSTC2").click()
    choose(page, "One of its", dialog.id)
    go_to_turn(page, 2)
    expect(page.locator(".transcript q")).to_have_text(dialog.turns[TURN].transcript)
    expect(page.locator('.belief[title$="the gold label"]').nth(2)).to_be_visible()
    assert_shows(page, tracked(dialog))
    assert shown_beliefs(page) != before


def test_data_that_arrives_while_the_screen_is_off_the_page_does_no_harm(page):
    """Streamlit may hand data to a component whose element it has just taken out of the document."""
    page.evaluate("""() => {
      const inspector = inspectors.get("inspector");
      const [{ frame }, receive] = [inspector.channel, inspector.receive.bind(inspector)];
      inspector.receive = (component) => {
        const parent = frame.parentNode;
        frame.remove();
        try { receive(component); } finally { parent.append(frame); }
      };
    }""")
    enter(page, "Utterance", "korean food")
    assert shown_beliefs(page)["food", "korean"] > 0.5
