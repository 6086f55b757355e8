"""The stand-alone page, opened from disk with no network."""

from functools import cache

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

import tracker
from demo.workspace.resources import examples
from tests.browser.live.view import (
    BARS,
    DIALOG,
    after,
    arc,
    assert_bars,
    assert_shows,
    drag,
    enter,
    leading,
    place,
    swipe,
)
from tests.browser.server import lasting_profile
from tests.demo.hostile import HOSTILE, SENTENCE, WORDS
from tests.made_up import coffee_dialogs, tiny_model
from tracker.conversation import Policy
from tracker.figures import story
from tracker.figures.theme import DARK
from tracker.live.page import live_page
from tracker.trace import Direction

MODEL = "cnet-gru"
FORWARD = Direction.FORWARD
PHONE, LAPTOP = (390, 664), (1280, 720)
both_widths = pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["390", "1280"])
# Notes the bars of every step that comes into view.
RECORD = f"""view => {{
  window.seen = {{}};
  new MutationObserver(() => {{
    (seen[view.dataset.turn] ??= {{}})[view.dataset.step] = ({BARS})([...view.querySelectorAll(".belief")]);
  }}).observe(view, {{ attributeFilter: ["data-step"] }});
}}"""

NAMED = """steps => steps.map((step) => [
  Number(step.dataset.step),
  [...step.querySelectorAll(".writes .value")].map((each) => each.textContent),
])"""


def track(dialog, model=MODEL):
    return tracker.load_model(model).track(dialog)


@cache
def lunch_page():
    return live_page([DIALOG], tracker.load_model(MODEL))


@pytest.fixture
def open_file(browser, tmp_path):
    """Any request but the file's own, and any error, fails the test."""
    contexts, faults = [], []

    def open_file(html=None, size=LAPTOP, **options):
        path = tmp_path / f"{len(contexts)}.html"
        path.write_text(html or lunch_page(), encoding="utf-8")
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.goto(path.as_uri())
        place(page)
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert not faults


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    (dialog,) = tracker.read(download.value.path())
    return dialog


def scores(dialog, turn):
    return [
        {word: round(score, 6) for word, score in step.items()} for step in dialog.turns[turn].cnet.scores()
    ]


def strips(page):
    return page.locator(".cell .strip").evaluate_all("all => all.map((each) => each.src)")


@both_widths
@pytest.mark.parametrize("gesture", [drag, swipe])
def test_a_drag_flips_the_belief_before_it_ends_and_is_one_edit(open_file, size, gesture):
    page = open_file(size=size, has_touch=gesture is swipe, is_mobile=size == PHONE)
    assert leading(page, "food") == "chinese"
    before, left = strips(page), arc(page, "italian").bounding_box()["x"]
    with gesture(page, arc(page, "italian"), 70):
        assert leading(page, "food") == "italian"
        expect(page.locator(".beliefs")).to_be_in_viewport(ratio=1)
        assert arc(page, "italian").bounding_box()["x"] == left
        # Rivals start from the same state, so only the pooled one moves.
        assert [old == new for old, new in zip(before, strips(page), strict=True)] == [True] * 9 + [False]
    edited = saved(page)
    assert 0.75 < scores(edited, 1)[2]["italian"] < 1
    assert_shows(page, track(edited)[1])
    page.get_by_role("button", name="Undo").click()
    assert saved(page) == DIALOG
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_the_field_stays_in_view_on_a_phone_while_one_types(open_file):
    page = open_file(size=(390, 340), has_touch=True, is_mobile=True)
    field = page.get_by_label("Utterance")
    field.tap()
    field.fill("")
    field.press_sequentially("i want a cheap (thai .6 | indian .3 | french .1) restaurant in the north")
    expect(field).to_be_in_viewport(ratio=1)


def test_a_finger_on_a_certain_word_scrolls_the_graph(open_file):
    page = open_file(size=PHONE, has_touch=True, is_mobile=True)
    page.locator(".turns .list button").first.tap()
    page.locator(".steps").evaluate("steps => steps.scrollLeft = 0")
    with swipe(page, arc(page, "restaurant"), -90):
        page.wait_for_function("() => document.querySelector('.steps').scrollLeft > 0")
    assert saved(page) == DIALOG


@both_widths
def test_the_keyboard_alone_edits_undoes_and_resets(open_file, size):
    page = open_file(size=size)

    def tab_to(label):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.ariaLabel") == label:
                return
        pytest.fail(f"Tab never reaches {label}")

    tab_to("Score of italian")
    after(page, *["PageUp"] * 6, "ArrowRight")
    assert leading(page, "food") == "italian"
    tab_to("Add a rival word")
    page.keyboard.type("thai\n")
    expect(arc(page, "thai")).to_contain_text(".30")
    tab_to("Remove chinese")
    page.keyboard.press("Enter")
    expect(page.locator(".hypothesis :focus")).to_have_count(1)
    expect(arc(page, "chinese")).to_have_count(0)
    page.keyboard.press("Control+z")
    expect(arc(page, "chinese")).to_have_count(1)
    page.keyboard.press("Control+Shift+z")
    tab_to("Add turn")
    page.keyboard.press("Enter")
    page.keyboard.type("i would like korean food\n")
    expect(page.locator(".turns [aria-current]")).to_have_text("3i would like korean food✎")
    tab_to("Reset")
    page.keyboard.press("Enter")
    assert_shows(page, track(DIALOG)[place(page)[0]])
    assert saved(page) == DIALOG


@both_widths
def test_every_kind_of_edit_is_tracked_and_saved(open_file, size):
    page = open_file(size=size)
    enter(page, "Word chinese", "Thai.")
    enter(page, "Insert a word after", "take-away")
    enter(page, "Insert a word before", "uh")
    expect(page.locator(".story")).to_contain_text("an interjection")
    enter(page, "System", "expl-conf(food=thai)")
    page.get_by_role("button", name="Add turn").click()
    page.get_by_label("Utterance").press_sequentially("(north .4) (phone 60%|food)")
    expect(arc(page, "phone")).to_contain_text(".60")
    page.keyboard.press("Enter")
    with drag(page, arc(page, "<eps>"), -300):
        pass
    expected = tracker.parse(
        "dialog: lunch\nuser: cheap restaurant in the (south .9 | north .1)\nsystem: expl-conf(food=thai)\n"
        "user: how about (Thai. .7 | italian .3) uh take-away food\n"
        "user: (north 1 | <eps> 0) (phone .6 | food .4)"
    )
    *earlier, added = expected.turns
    move = Policy.of(tracker.load_model().ontology).reply(earlier, track(expected)[:2])
    expected = replace(expected, turns=(*earlier, replace(added, acts=move.acts, system_text=move.text)))
    assert saved(page) == expected
    assert_shows(page, track(expected)[2])
    page.get_by_role("button", name="Remove turn").dblclick()
    assert saved(page).turns == expected.turns[:2]


@pytest.mark.parametrize(
    ("label", "text", "reason"),
    [
        ("Utterance", "thai (food", "is not closed"),
        ("Utterance", "(cheap thai .7 | cheap indian .5) food", "“cheap” scores 1.2"),
        ("Utterance", "a" * 1001, "the limit is 1,000 characters"),
        ("System", "what food?", "is not a system act"),
        ("Word chinese", "italian", "already has “italian”"),
        ("Add a rival word", "two words", "is several words"),
    ],
    ids=lambda text: text[:12],
)
def test_refused_text_stays_in_its_field_and_changes_nothing(open_file, label, text, reason):
    page = open_file()
    field = page.get_by_label(label, exact=True)
    field.fill(text[:4])
    field.fill(text)
    field.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text(reason)
    expect(field).to_have_value(text)
    assert saved(page) == DIALOG


def test_a_word_dragged_to_nothing_can_be_dragged_back(open_file):
    page = open_file()
    with drag(page, arc(page, "about"), -200):
        expect(page.locator(".step.now")).to_contain_text("not read")
    arc(page, "food").click()
    with drag(page, arc(page, "about"), 200):
        pass
    assert saved(page) == DIALOG


def test_merged_arcs_are_one_row_and_the_weights_sum_to_one(open_file):
    page = open_file()
    enter(page, "Utterance", "(thai .4 | uh .3 | um .2 | <eps> .1)")
    assert page.locator(".hypothesis .weight").all_text_contents() == [".40", ".60"]
    page.get_by_label("Score of ε", exact=True).fill("0.3")
    assert scores(saved(page), 1) == [{"thai": 0.7, "uh": 0.15, "um": 0.1, "<eps>": 0.05}]


def test_a_removed_word_leaves_a_typed_turns_transcript_and_the_saved_file(open_file):
    page = open_file()
    page.get_by_role("button", name="Add turn").click()
    enter(page, "Utterance", "rumpel thai food")
    page.get_by_role("button", name="Labels").click()
    enter(page, "Transcript", "Rumpel, thai food")
    arc(page, "rumpel").click()
    page.get_by_title("Hold shut").first.click()
    expect(page.locator(".altered")).to_contain_text("rumpel")
    page.get_by_role("button", name="Remove step").click()
    expect(page.get_by_label("Transcript", exact=True)).to_have_value("thai food")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    assert "rumpel" not in download.value.path().read_text().lower()


def test_a_guess_is_not_called_a_belief(open_file):
    page = open_file()
    enter(page, "Utterance", "(thai .25 | indian .25 | french .25 | korean .25) food")
    food = page.locator(".goal", has=page.locator('[data-slot="food"]'))
    assert track(saved(page))[1].is_unsure("food")
    expect(food).to_contain_text("unsure")
    expect(food.locator(".leads")).to_have_count(0)


@pytest.mark.parametrize("private", [False, True])
def test_it_plays_through_with_the_beliefs_of_track(open_file, private):
    page = open_file(live_page([DIALOG], tracker.load_model(MODEL), private=private))
    assert page.get_by_label("Utterance").count() == (not private)
    page.clock.install()
    page.locator(".live").evaluate(RECORD)
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(30_000)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    seen = page.evaluate("Object.values(seen).map(Object.values)")
    assert sum(map(len, seen)) == 12 - private
    for frames, beliefs in zip(seen, track(DIALOG), strict=True):
        assert_bars(frames[-1], beliefs)
    cut_short = tracker.parse(tracker.write([DIALOG], "text").removesuffix(" food\n"))
    assert_bars(seen[1][-2], track(cut_short)[1])
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_keys_clicks_and_the_scrubber_move_through_the_dialog(open_file):
    page = open_file()
    assert after(page, "Home") == after(page, "ArrowLeft") == (0, 0)
    assert after(page, "ArrowRight", ".", ".", ",") == (0, 2)
    expect(page.locator(".step.now")).to_have_attribute("data-step", "2")
    assert after(page, "l") == (0, 5)
    assert after(page, "PageDown") == after(page, "End", ".") == (1, 5)
    assert after(page, "j") == (0, 5)
    assert after(page, "Home", " ", " ") == (0, 1)
    arc(page, "in").click()
    assert place(page) == (0, 3)
    with drag(page, page.get_by_role("slider", name="Step of the dialog"), 900):
        assert place(page) == (1, 5)


@pytest.mark.parametrize(("preference", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_is_respected(open_file, preference, moves):
    page = open_file(reduced_motion=preference)
    stepped = "() => (document.querySelector('.forward').click(), document.getAnimations().length)"
    assert bool(page.evaluate(stepped)) == moves


def test_a_long_turn_is_drawn_a_sheet_at_a_time(open_file):
    dialog = tracker.parse("user: " + "um well " * 150 + "(thai|indian|french|greek|polish|korean)")
    page = open_file(live_page([dialog], tracker.load_model("cnet-bilstm")))
    page.get_by_role("button", name="Later steps").click()
    assert place(page) == (0, 60)
    assert after(page, "End") == (0, 151)
    assert_shows(page, track(dialog, "cnet-bilstm")[0])
    expect(page.locator(".step.now")).to_be_in_viewport()
    expect(page.locator(".hypothesis")).to_have_count(6)
    forward = strips(page)
    page.get_by_label("Direction").select_option("← backward")
    assert set(forward).isdisjoint(strips(page))


def test_markup_stays_text(open_file):
    page = open_file(live_page([HOSTILE], tracker.load_model(MODEL)))
    for selector in ("h1", ".prompt q", ".transcript q", ".source"):
        expect(page.locator(selector)).to_have_text(SENTENCE)
    assert set(WORDS) <= set(page.locator(".arc .word").all_text_contents())
    assert saved(page) == HOSTILE
    enter(page, "Add a rival word", "<b>bold")
    expect(arc(page, "<b>bold")).to_contain_text("<b>bold")
    enter(page, "Utterance", SENTENCE)
    enter(page, "System", "<img>(<img>=<img>)")
    expect(page.locator(".turns .list")).to_contain_text("<img")
    assert page.evaluate("[window.ran, document.scripts.length]") == [None, 2]
    expect(page.locator("img:not(.strip)")).to_have_count(0)


def test_each_example_keeps_its_edits_and_the_theme_is_the_visitors(open_file):
    page = open_file(live_page(examples(), tracker.load_model(), introduced=True), color_scheme="dark")
    expect(page.locator(".purpose")).to_contain_text("what a caller wants")
    assert DARK.background in page.locator(".live").get_attribute("style")
    enter(page, "Utterance", "korean food")
    expect(page.locator(".source")).to_contain_text("Edited from the example")
    for index, example in list(enumerate(examples()))[:0:-1]:
        page.get_by_label("Dialog", exact=True).select_option(index=index)
        assert_shows(page, tracker.load_model().track(example)[place(page)[0]])
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert place(page)[0] == len(example.turns) - 1
    page.get_by_role("button", name="New").click()
    page.keyboard.type("greek food\n")
    assert saved(page).turns[0].cnet.best_path() == ["greek", "food"]
    page.get_by_label("Dialog", exact=True).select_option(index=0)
    expect(page.locator(".turns .list")).to_contain_text("korean food")


def test_a_model_with_other_slots(open_file):
    page = open_file(live_page(coffee_dialogs(1), tiny_model()), size=PHONE)
    page.locator(".turns .list button").first.click()
    enter(page, "Utterance", "a (flat white .9 | tea .1) please")
    assert leading(page, "drink") == "flat white"
    assert_shows(page, tiny_model().track(saved(page))[0])


@both_widths
def test_a_long_turn_has_an_overview_that_leads_to_its_steps(open_file, size):
    dialog = tracker.parse("i want a cheap place in the (north .6 | south .4) that serves thai food please")
    page = open_file(live_page([dialog], tracker.load_model()), size)
    places = page.locator(".overview .place")
    expect(places).to_have_count(13)
    assert [bool(float(each.get_attribute("style").split(":")[1])) for each in places.all()].index(True) == 7
    expect(places.nth(3)).to_have_text("cheap")
    places.get_by_text("thai").click()
    expect(page.locator(".cell h2")).to_have_text("Step 11")
    expect(arc(page, "thai")).to_be_in_viewport()
    expect(open_file(size=size).locator(".overview")).to_have_count(0)


@pytest.mark.parametrize("name", ["cnet-gru-everyday", "cnet-lstm"])
def test_it_tells_each_example_as_the_app_does(open_file, name):
    model = tracker.load_model(name)
    page = open_file(live_page(examples(), model))
    for number, dialog in enumerate(examples()):
        page.locator(".top select").select_option(index=number)
        trace = model.trace(dialog)
        for turn, traced in enumerate(trace.turns):
            page.locator(".turns .list button").nth(turn).click()
            step, told = traced.steps[place(page)[1]], page.locator(".story").inner_text()
            words = [each.word for each in step.hypotheses]
            word = words.index(page.locator(".hypothesis.selected").get_attribute("data-word"))
            assert told.startswith(
                story.write_sentence(step, FORWARD, word, story.slot_in_question(step, FORWARD, word))
            )
            assert page.locator(".pooled .pooling > span").inner_text() == story.pooling_sentence(step)

            changed, named = (
                story.changes(trace, turn),
                dict(page.locator(".step[data-step]").evaluate_all(NAMED)),
            )
            for index, names in named.items():
                written = story.written(traced.steps[index], FORWARD, traced.readout[index].beliefs)
                assert sorted(names) == sorted(
                    f"→ {each.name}" for each in (written | changed[index]).values()
                )


def test_edits_are_back_after_the_browser_was_shut_and_apart_for_each_file(browser, tmp_path):
    first, second = paths = [tmp_path / name for name in ("a.html", "b.html")]
    for path in paths:
        path.write_text(lunch_page(), encoding="utf-8")
    with lasting_profile(browser, tmp_path / "profile") as context:
        tabs = [context.new_page() for _ in range(2)]
        for tab in tabs:
            tab.goto(first.as_uri())
            place(tab)
        enter(tabs[0], "Utterance", "greek food")
        tabs[1].get_by_label("Utterance").fill("korean food")
        tabs[1].reload()
        expect(arc(tabs[1], "korean")).to_be_visible()
        enter(tabs[1], "System", "request(foo")
        tabs[1].locator("button.bar").first.click()
        tabs[1].reload()
        expect(tabs[1].get_by_role("alert")).to_contain_text("was not applied")
    with lasting_profile(browser, tmp_path / "profile") as context:
        (page := context.new_page()).goto(second.as_uri())
        place(page)
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()
        page.goto(first.as_uri())
        expect(arc(page, "korean")).to_be_visible()
        expect(page.get_by_label("System", exact=True)).to_have_value("request(foo")
        expect(page.locator(".altered")).to_contain_text("update gate held shut")
        page.get_by_label("Dialog", exact=True).select_option("0")
        expect(arc(page, "greek")).to_be_visible()
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Forget them").click()
        expect(page.get_by_label("Dialog", exact=True)).to_have_count(0)
        expect(page.get_by_role("button", name="Undo")).to_be_disabled()
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_phone_holds_a_call_and_says_what_the_library_does(open_file):
    page, call = open_file(size=PHONE, has_touch=True), tracker.Conversation(MODEL)
    page.get_by_role("button", name="Call").tap()
    for said in ("(thai .5 | indian .5) food", "thai", "north", "cheap", "phone number"):
        enter(page, "Say something", said)
        expect(page.locator(".system > p:first-child").last).to_have_text(call.hear(said).text)
    expect(page.get_by_label("Say something")).to_be_in_viewport()
    assert saved(page).turns == call.dialog.turns
