from playwright.sync_api import expect

from demo.workspace.resources import examples, shared_model
from tests.browser.screen import assert_shows, choose, settle
from tests.speech.test_recogniser import CHEAP_THAI
from tracker.dialog import Turn, edits
from tracker.model import DEFAULT_MODEL
from tracker.speech import read_sound, recognise


def give(page, name, data, joins=False):
    page.get_by_role("button", name="Speak").click()
    if joins:
        page.get_by_text("Start a new dialog").click()
        settle(page)
    file = {"name": name, "mimeType": "audio/wav", "buffer": data}
    page.locator('[data-testid="stPopoverBody"] input[type=file]').set_input_files(file)


def open_panel(page, title):
    page.get_by_role("button", name=title, exact=True).click()
    settle(page)


def test_a_wav_becomes_the_next_turn_if_asked_and_noise_replaces_it(page, pocketsphinx):
    before, recording = examples()[0], read_sound(CHEAP_THAI.read_bytes())

    def assert_last_turn_is(heard):
        expect(page.get_by_text(f"the cnet has {heard.cnet.arc_count} arcs")).to_be_visible()
        expect(page.locator(".turns .list button")).to_have_count(len(before.turns) + 1)
        dialog = edits.insert_turn(before, len(before.turns), Turn(heard.cnet))
        assert_shows(page, shared_model(DEFAULT_MODEL).track(dialog)[-1])

    give(page, "speech.wav", CHEAP_THAI.read_bytes(), joins=True)
    assert_last_turn_is(clean := recognise(recording))
    page.wait_for_function("document.querySelector('audio')?.duration > 1")

    page.get_by_role("slider", name="Added noise").press("ArrowRight")
    expect(page.get_by_text("At 30 dB")).to_be_visible()
    assert_last_turn_is(recognise(recording.with_noise(30)))

    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("At 30 dB")).to_have_count(0)
    assert_last_turn_is(clean)

    open_panel(page, "Lattice")
    expect(page.locator(".lattices figcaption")).to_contain_text(
        [f"{clean.lattice.arc_count:,} arcs", f"{clean.cnet.arc_count} arcs"]
    )


def test_a_bad_file_is_refused_and_a_spoken_example_still_plays(page, pocketsphinx):
    give(page, "cut.wav", CHEAP_THAI.read_bytes()[:9_000])
    expect(page.get_by_text("The file is cut off")).to_be_visible()
    expect(page.locator(".turns .list button")).to_have_count(len(examples()[0].turns))
    page.keyboard.press("Escape")

    [dialog] = [each for each in examples() if each.id == "Spoken, and the cnet’s best path is wrong"]
    choose(page, "Dialog", f"Example: {dialog.id}")
    open_panel(page, "Recording")
    page.wait_for_function("document.querySelector('audio')?.duration > 1")
    open_panel(page, "Best paths")
    expect(page.locator(".paths .words").first).to_have_text(" ".join(dialog.turns[0].cnet.best_path()))


def test_whisper_can_be_chosen_and_its_turn_has_a_recording_but_no_lattice(page, whisper_tiny):
    page.get_by_role("button", name="Speak").click()
    page.get_by_role("combobox", name="Recogniser").click()
    page.get_by_role("option", name=whisper_tiny).click()
    expect(page.get_by_label("Language")).to_be_visible(timeout=120_000)
    page.locator('[data-testid="stPopoverBody"] input[type=file]').set_input_files(CHEAP_THAI)
    expect(page.get_by_text("Heard by whisper-tiny")).to_be_visible()
    expect(page.locator(".turns .list button").last).to_contain_text("I want a cheap", ignore_case=True)
    expect(page.get_by_role("button", name="Lattice", exact=True)).to_have_count(0)
