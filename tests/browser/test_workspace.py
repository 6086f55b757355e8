"""Nothing is lost: not by a reload, an outage, another file or a slip."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from demo.workspace.resources import examples, shared_model
from tests.browser import slides
from tests.browser.screen import arc, choose, enter, go_to_turn, score, settle, shown_beliefs
from tests.browser.server import lasting_profile, running_app
from tests.browser.test_calling import say
from tests.browser.test_downloads import saved
from tests.browser.test_opening import LATTICE, done, upload
from tests.demo.conftest import LUNCH
from tests.demo.workspace import views
from tests.made_up import tiny_model
from tests.speech.test_recogniser import CHEAP_THAI
from tracker.corpora.dstc2.corpus import Corpus
from tracker.formats import formats, write
from tracker.model.files import model_to_bytes

UTTERANCE = "Utterance"
MARKDOWN = "The talk’s Markdown"
ITALIAN = "Type the score of italian"


def reload(page, wait=settle):
    page.reload()
    wait(page)


def picker(page):
    return page.get_by_role("combobox", name="Dialog", exact=True)


def talk(open_page, address="present"):
    page = open_page(address)
    slides.settle(page)
    return page


def test_a_call_keeps_its_edits_while_an_example_is_in_view(dstc2_dir, page):
    call = Corpus(dstc2_dir).ids("dev")[0]
    page.get_by_role("button", name="DSTC2").click()
    choose(page, "One of its", call)
    enter(page, UTTERANCE, "korean food")
    edited = shown_beliefs(page)
    choose(page, "Dialog", f"Example: {examples()[2].id}")
    reload(page)
    expect(picker(page)).to_have_value(f"Example: {examples()[2].id}")
    choose(page, "Dialog", call)
    assert shown_beliefs(page) == edited


def test_an_edit_or_an_undo_made_as_the_page_reloads_is_applied_once(page):
    def reload_after(locator, script):
        with page.expect_navigation():
            locator.evaluate(f"element => {{ {script}; location.reload(); }}")
        settle(page)

    reload_after(
        page.get_by_label(ITALIAN),
        "element.value = 0.7; element.dispatchEvent(new Event('input'))",
    )
    expect(page.get_by_label(ITALIAN)).to_have_value("0.70")
    enter(page, ITALIAN, "0.9")
    reload_after(page.get_by_role("button", name="Undo"), "element.click()")
    reload(page)
    expect(page.get_by_label(ITALIAN)).to_have_value("0.70")


def test_a_new_server_gets_an_edit_made_in_the_outage_and_the_dialog_on_stage(browser):
    """To a tab, an outage that outlasts its session is the same as a restart."""
    with browser.new_page() as page, browser.new_page() as stage:
        for each in (page, stage):
            each.set_default_timeout(90_000)
        with running_app() as server:
            page.goto(server.url)
            enter(page, "Add a rival word", "korean")
            stage.goto(f"{server.url}/present?scene=8")
            slides.settle(stage)
            own = stage.locator(f"{slides.TALK} figure").text_content()
            stage.keyboard.press("d")
            picker(stage).click()
            stage.get_by_role("option", name=f"Example: {examples()[0].id}").click()
            stage.get_by_role("button", name="Done").click()
            expect(stage.locator(f"{slides.TALK} figure")).not_to_have_text(own)
            slides.settle(stage)
            chosen = stage.locator(f"{slides.TALK} figure").text_content()
            epochs = [each.evaluate("keeper.epoch") for each in (page, stage)]
            page.get_by_label(ITALIAN).fill("0.")
        page.locator(".outage").wait_for()
        expect(page.get_by_test_id("stDialog")).to_have_count(0)
        expect(page.get_by_label(ITALIAN)).to_be_focused()
        page.keyboard.type("7\n")
        page.locator("button.bar").first.click()
        with running_app(port=urlsplit(server.url).port):
            for each, epoch in zip((page, stage), epochs, strict=True):
                each.wait_for_function("old => keeper.met !== old", arg=epoch)
            settle(page)
            expect(arc(page, "korean")).to_be_attached()
            expect(score(page, "italian")).to_have_text(".70")
            expect(page.locator(".outage")).to_have_count(0)
            reload(page)
            expect(page.locator(".altered")).to_contain_text("update gate held shut")
            slides.settle(stage)
            assert (slides.place(stage), stage.locator(f"{slides.TALK} figure").text_content()) == (
                "8",
                chosen,
            )


def test_a_talk_and_a_noisy_line_written_in_an_outage_are_there_after_the_tab_was_closed(browser):
    with browser.new_context() as context:
        context.set_default_timeout(90_000)
        page, added = context.new_page(), "\n\n---\n# Written in the dark"
        with running_app() as server:
            page.goto(f"{server.url}/present")
            slides.settle(page)
            slides.press(page, "e")
            page.get_by_label(MARKDOWN).wait_for()
            (call := context.new_page()).goto(f"{server.url}/play")
            call.get_by_label("Noise").fill("0.3")
            call.get_by_label("Say something").fill("cheap thai")
        call.get_by_label("Say something").dispatch_event("keydown", {"key": "Enter"})
        expect(call.get_by_label("Say something")).to_have_value("")
        stored(call)
        call.close()
        page.get_by_label(MARKDOWN).evaluate(
            "(it, more) => { it.value += more; it.dispatchEvent(new Event('input', { bubbles: true })) }",
            added,
        )
        stored(page)
        page.close()
        with running_app(port=urlsplit(server.url).port):
            (page := context.new_page()).goto(f"{server.url}/present")
            slides.settle(page)
            assert page.get_by_label(MARKDOWN).input_value().endswith(added)
            page.goto(f"{server.url}/play")
            expect(page.get_by_label("Say something")).to_have_value("cheap thai")


def test_a_model_uploaded_in_the_talk_is_there_after_a_reload(open_page):
    page = talk(open_page, "present?scene=4")
    page.keyboard.press("d")
    page.locator(".st-key-open_menu button").first.click()
    file = {"name": "mine.safetensors", "mimeType": "text/plain", "buffer": model_to_bytes(tiny_model())}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("combobox", name="Model")).to_have_value("mine (uploaded)")
    slides.settle(page)
    reload(page, slides.settle)
    expect(page.locator(f"{slides.TALK} .note")).to_contain_text("mine")
    expect(page.get_by_test_id("stToast")).to_have_count(0)


def test_the_way_back_to_the_talk_and_the_dialog_on_stage_survive_a_reload(page):
    enter(page, UTTERANCE, "(korean 0.6 | indian 0.4) food")
    page.get_by_role("link", name="Present").click()
    slides.settle(page)
    for key in ("8", "2"):  # Slide 2 lends the inspector a spoken example.
        slides.press(page, key)
        page.keyboard.press("i")
        settle(page)
        expect(arc(page, "korean")).to_have_count(int(key == "8"))
        reload(page)
        page.get_by_role("button", name="Talk").first.wait_for()
        page.keyboard.press("i")
        slides.settle(page)
        assert slides.place(page) == key
    slides.press(page, "8")
    expect(page.locator(f"{slides.TALK} figure")).to_contain_text("korean")


def test_a_reset_is_not_undone_over_a_later_edit(open_page):
    page = talk(open_page, "present?scene=3")
    slides.press(page, "r", "8")
    slides.press(page, "+")
    edited = slides.finding(page)
    slides.press(page, "z")
    assert (slides.place(page), slides.finding(page)) == ("8", edited)
    expect(page.get_by_role("alert")).to_contain_text("can no longer be undone")


def test_refused_text_stays_in_its_field(page):
    before, field = shown_beliefs(page), page.get_by_label(UTTERANCE)
    held = field.input_value()
    for typed, cause in (
        ("(cheap thai .7 | cheap indian .5) food", "above 1"),
        ("(thai .6 | tie", "("),
    ):
        field.fill(typed)
        field.press("Tab")
        expect(page.get_by_role("alert")).to_contain_text(cause)
        arc(page, "good").click()
        assert shown_beliefs(page) == before
        expect(field).to_have_value(typed)
    field.press("Escape")
    expect(field).to_have_value(held)


@pytest.mark.parametrize("leave", ["Escape", "a click outside"])
def test_text_in_a_menu_is_there_after_the_menu_was_closed(page, leave):
    for name, label in (("Open", "Text in any of the formats"), ("New", "What it is")):
        for is_again in (False, True):
            page.locator(f".st-key-{name.lower()}_menu button").first.click()
            if name == "Open":
                page.get_by_role("tab", name="Paste").click()
            if is_again:
                expect(page.get_by_label(label)).to_have_value("my own words")
            else:
                page.get_by_label(label).fill("my own words")
            page.keyboard.press("Escape") if leave == "Escape" else page.mouse.click(900, 15)
            expect(page.get_by_label(label)).to_have_count(0)
            settle(page)


def paste_box(page):
    page.locator(".st-key-open_menu button").first.click()
    page.get_by_role("tab", name="Paste").click()
    return page.get_by_label("Text in any of the formats")


def forget_everything(page):
    page.get_by_role("button", name="New").click()
    page.get_by_role("button", name="Forget everything").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Yes, erase").click()
    settle(page)


def stored(page):
    page.wait_for_function("keeper.store.unsaved.size === 0")


def test_text_that_is_in_no_dialog_outlasts_its_tab_until_it_is_used_or_forgotten(page):
    enter(page, UTTERANCE, "(korean .5 | gre")
    page.get_by_role("link", name="Play").click()
    page.get_by_label("Say something").fill("cheap tha")
    paste_box(page).fill("user: my own words")
    stored(page)
    (other := page.context.new_page()).goto(page.url.partition("?")[0])
    page.close()
    expect(other.get_by_label("Say something")).to_have_value("cheap tha")
    say(other, "cheap thai")
    other.get_by_role("link", name="Inspect").click()
    choose(other, "Dialog", f"Example: {examples()[0].id}")
    expect(other.get_by_label(UTTERANCE)).to_have_value("(korean .5 | gre")
    expect(other.get_by_role("alert")).to_contain_text("was not applied")
    expect(paste_box(other)).to_have_value("user: my own words")
    other.keyboard.press("Escape")
    drafts = "keeper.store.read().then(() => keeper.store.typed.map(([, text]) => JSON.parse(text)[1].text))"
    assert sorted(other.evaluate(drafts)) == ["(korean .5 | gre", "user: my own words"]
    forget_everything(other)
    assert other.evaluate(drafts) == []
    expect(paste_box(other)).to_have_value("")


def test_a_sentence_with_no_enter_is_kept_before_the_page_is_left(page):
    page.get_by_label(UTTERANCE).fill("korean food")
    page.wait_for_function("keeper.drafts.size === 1 && keeper.store.unsaved.size === 0")
    expect(arc(second_tab(page), "korean")).to_be_visible()


def test_a_visit_to_play_leaves_the_talk_its_dialog(page):
    for _ in range(2):
        page.get_by_role("link", name="Play").click()
        say(page, "korean food")
        page.get_by_role("link", name="Present").click()
        slides.settle(page)
        slides.press(page, "8")
        expect(page.locator(f"{slides.TALK} figure")).not_to_contain_text("korean")
        expect(page.locator(f"{slides.TALK} figure")).to_contain_text("chinese")
        page.keyboard.press("i")
        settle(page)


def test_a_file_stays_beside_speech_and_other_files_until_everything_is_forgotten(page, pocketsphinx):
    calls = write([replace(LUNCH, id=f"call {number}") for number in range(1, 26)]).encode()
    upload(page, {"calls.json": calls})
    done(page)
    enter(page, UTTERANCE, "korean food")
    upload(page, {"calls.json": calls})
    expect(page.locator(".notices")).to_contain_text("still has your edits")
    done(page)

    page.get_by_role("button", name="Speak").click()
    page.get_by_text("Start a new dialog").click()
    settle(page)
    sound = {"name": "thai.wav", "mimeType": "audio/wav", "buffer": CHEAP_THAI.read_bytes()}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(sound)
    expect(picker(page)).to_have_value("spoken · Microphone")
    spoken = shown_beliefs(page)
    upload(page, {"other.txt": b"user: north"})
    expect(picker(page)).to_have_value("other · other.txt")
    reload(page)
    choose(page, "Dialog", "call 25 · 25 of 25 · calls.json")
    choose(page, "Dialog", "spoken · Microphone")
    assert shown_beliefs(page) == spoken

    forget_everything(page)
    expect(picker(page)).to_have_value(f"Example: {examples()[0].id}")
    reload(page)
    picker(page).click()
    expect(page.get_by_role("option")).to_have_count(len(examples()))


def test_work_is_back_after_the_browser_and_the_server_were_shut(browser, tmp_path):
    models = {"big.safetensors": shared_model("ensemble"), "small.safetensors": shared_model("cnet-lstm")}
    with running_app() as server, lasting_profile(browser, tmp_path) as context:
        (page := context.new_page()).goto(server.url)
        upload(page, {name: model_to_bytes(each) for name, each in models.items()})
        expect(page.get_by_role("combobox", name="Model")).to_have_value("small (uploaded)")
        upload(page, {"heard.slf": LATTICE.encode()})
        done(page)
        for example, word in zip(examples(), ("korean", "greek", "french"), strict=False):
            choose(page, "Dialog", f"Example: {example.id}")
            enter(page, UTTERANCE, f"{word} food")
        page.get_by_role("link", name="Present").click()
        slides.settle(page)
        slides.press(page, "6")
        stored(page)
    with running_app(port=urlsplit(server.url).port), lasting_profile(browser, tmp_path) as context:
        (page := context.new_page()).goto(f"{server.url}/present")
        slides.settle(page)
        assert slides.place(page) == "6"
        page.get_by_role("button", name="Inspect", exact=True).press("Enter")
        for example, word in zip(examples(), ("korean", "greek", "french"), strict=False):
            choose(page, "Dialog", f"Example: {example.id}")
            expect(picker(page)).to_have_value(f"✎ Example: {example.id}")
            expect(arc(page, word)).to_be_visible()
        choose(page, "Dialog", "heard · heard.slf")
        expect(page.get_by_role("button", name="Lattice", exact=True)).to_be_visible()
        page.locator(".st-key-open_menu button").first.click()
        expect(page.get_by_role("combobox", name="Format")).to_have_value(formats()["slf"].title)
        done(page)
        choose(page, "Model", "big (uploaded)")
        expect(page.locator(".notes")).to_contain_text("mean of 7 members")


def second_tab(page):
    (other := page.context.new_page()).goto(page.url.partition("?")[0])
    settle(other)
    return other


def test_two_tabs_keep_both_versions_and_forget_together(page):
    enter(page, UTTERANCE, "thai food")
    other = second_tab(page)
    enter(other, UTTERANCE, "greek food")
    enter(page, UTTERANCE, "korean food")
    reload(other)
    expect(other.get_by_role("alert")).to_contain_text("both versions")
    expect(arc(other, "greek")).to_be_visible()
    reload(page)
    expect(arc(page, "korean")).to_be_visible()
    forget_everything(page)
    for tab in (page, other):
        expect(arc(tab, "chinese")).to_be_visible()
    reload(page)
    picker(page).click()
    expect(page.get_by_role("option").filter(has_text="✎")).to_have_count(0)


def test_a_saved_workspace_opens_in_another_browser_with_every_tabs_work(page, open_page):
    enter(page, UTTERANCE, "korean food")
    choose(tab := second_tab(page), "Dialog", second := f"Example: {examples()[1].id}")
    enter(tab, UTTERANCE, "greek food")
    stored(tab)
    tab.close()
    page.get_by_role("button", name="Save").click()
    data = saved(page, "Workspace")
    upload(other := open_page(), {"workspace.json": data})
    expect(arc(other, "korean")).to_be_attached()
    choose(other, "Dialog", second)
    expect(arc(other, "greek")).to_be_attached()


def test_refused_text_stays_with_its_own_turn_and_dialog(page):
    field, refused = page.get_by_label(UTTERANCE), "(thai .6 | tie"
    upload(page, {"a.txt": b"dialog: d\nuser: north\nuser: cheap"})
    done(page)
    go_to_turn(page, 2)
    enter(page, UTTERANCE, refused)
    go_to_turn(page, 1)
    page.get_by_role("button", name="Add turn").click()
    expect(page.get_by_role("alert")).to_contain_text("Utterance, turn 3:")
    expect(field).to_have_value("")
    page.get_by_role("button", name="Undo").click()
    go_to_turn(page, 2)
    expect(field).to_have_value(refused)
    upload(page, {"b.txt": b"dialog: d\nuser: south\nuser: greek"})
    done(page)
    go_to_turn(page, 2)
    expect(field).to_have_value("greek")
    expect(page.get_by_role("alert")).to_contain_text("turn 2 of")


def test_a_version_1_tab_is_taken_over_and_unreadable_entries_stay(page):
    kept = json.loads(Path(views.__file__).with_name("workspace1.json").read_text())
    old = {"index": kept["index"], "journal": "[null]"} | {
        f"part:{name}": text for name, text in kept["parts"].items()
    }
    page.evaluate(
        "old => Object.keys(old).map((key) => sessionStorage.setItem(`cnet-tracker:${key}`, old[key]))",
        old,
    )
    page.evaluate("keeper.store.write([['9:dialog:a', 'later'], ['2:dialog:b', 'damaged']])")
    for tab in (reload(page) or page, second_tab(page)):
        expect(picker(tab)).to_have_value("✎ my lunch")
        expect(tab.get_by_role("alert")).to_contain_text("2 pieces of kept work stayed unopened")
    keys = page.evaluate("async () => (await keeper.store.read()).map(([key]) => key)")
    assert {"9:dialog:a", "2:dialog:b"} <= set(keys) and not any(key.startswith("1:") for key in keys)
    page.get_by_role("button", name="Save").click()
    entries = json.loads(saved(page, "Workspace"))["entries"]
    assert {"9:dialog:a": "later", "2:dialog:b": "damaged"}.items() <= entries.items()


BLOCKED = "IDBFactory.prototype.open = () => { throw new DOMException('no', 'SecurityError') }"
# Like a quota that is all but used up.
FULL = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (text, key) {
  if (text.length > 100_000) throw new DOMException("no", "QuotaExceededError");
  return put.call(this, text, key);
}"""


@pytest.mark.parametrize(
    ("script", "cause"), [(BLOCKED, "does not let"), (FULL, "no room")], ids=["blocked", "full"]
)
def test_storage_that_fails_is_said_at_once_and_leaving_is_asked_about(page, script, cause):
    page.context.add_init_script(script)
    reload(page)
    upload(page, {"mine.safetensors": model_to_bytes(shared_model("cnet-gru"))})
    expect(page.locator(".storage-trouble")).to_contain_text(cause)
    page.keyboard.press("Escape")
    enter(page, UTTERANCE, "korean food")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.goto(page.url.partition("?")[0])
    settle(page)
    assert asked == ["beforeunload"]
    expect(arc(page, "korean")).to_have_count(int(script == FULL))
