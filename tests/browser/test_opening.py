"""Uploading, pasting and saving, as a visitor does them."""

import csv
import io
import tarfile

from playwright.sync_api import expect

from tests.browser.screen import arc, assert_shows, enter, settle, shown_beliefs
from tests.formats.reading import AWKWARD_WORDS, binary_sausage, reading_of
from tracker.dialog import Cnet, Dialog, Turn
from tracker.formats import formats, write, writers
from tracker.model import load_model

LATTICE = """VERSION=1.0
lmscale=10
N=3 L=3
J=0 S=0 E=1 W=thai a=-100 l=-1
J=1 S=0 E=1 W=italian a=-110 l=-1
J=2 S=1 E=2 W=food a=-90 l=-1
"""

DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
  document.querySelector(".st-key-inspector").dispatchEvent(drop);
}"""


def menu(page):
    settle(page)
    if not page.locator(".st-key-open_menu_body").count():
        page.locator(".st-key-open_menu button").first.click()
    return page.locator(".st-key-open_menu_body")


def upload(page, files):
    payloads = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()
    ]
    menu(page).locator("input[type=file]").set_input_files(payloads)


def done(page):
    menu(page).get_by_role("button", name="Done").click()
    expect(page.locator(".st-key-open_menu_body")).to_have_count(0)
    settle(page)


def beliefs_of(content, turn=0, **options):
    return load_model().track(reading_of(content, **options).dialogs[0])[turn]


def real_call(dstc2_dir):
    """The first call's log.json and label.json, from the archive or an unpacked folder."""
    if log := next(dstc2_dir.rglob("log.json"), None):
        return {name: log.with_name(name).read_bytes() for name in ("log.json", "label.json")}
    calls = {}
    with tarfile.open(dstc2_dir / "dstc2_traindev.tar.gz") as archive:
        for member in archive:
            folder, _, name = member.name.rpartition("/")
            if name in ("log.json", "label.json"):
                calls.setdefault(folder, {})[name] = archive.extractfile(member).read()
                if len(calls[folder]) == 2:
                    return calls[folder]
    raise AssertionError("the archive has no call")


def test_a_real_dstc2_call_with_its_labels(dstc2_dir, page):
    call = real_call(dstc2_dir)
    [dialog] = reading_of(call["log.json"], reference=call["label.json"]).dialogs
    upload(page, call)
    expect(page.locator(".transcript q").last).to_have_text(dialog.turns[0].transcript)
    expect(page.locator(".st-key-open_menu_body")).to_have_count(0)
    assert_shows(page, load_model().track(dialog)[0])
    expect(page.locator(".notes")).to_contain_text("Word error rate in this dialog")


def test_a_bad_upload_names_the_place_and_keeps_the_edits(page):
    enter(page, "Utterance", "(korean 0.7 | indian 0.3) food")
    before = shown_beliefs(page)
    upload(page, {"bad.csv": b"step,word,score\n1,thai,0.6\n1,tie,**lots**\n"})
    message = "bad.csv: row 3: column score: '**lots**' is not a number."
    expect(menu(page).get_by_role("alert")).to_have_text(message)
    assert shown_beliefs(page) == before
    expect(arc(page, "korean")).to_be_attached()


def test_the_command_for_a_binary_lattice_can_be_copied(page):
    upload(page, {"lat.1": b"lunch \xd6\xfd\xb2\x7e\x06\0\0\0vector"})
    command = menu(page).locator("code").text_content()
    assert command == "lattice-copy 'ark:gunzip -cf LATTICES |' ark,t:lattices.txt"


def test_sausages_wait_for_their_words_and_join_as_turns(page):
    sausages = binary_sausage("a", [[(1, 0.7), (0, 0.3)]]) + binary_sausage("b", [[(2, 1.0)]])
    words = b"<eps> 0\nthai 1\nnorth 2\n"
    upload(page, {"1.sau": sausages})
    expect(menu(page)).to_contain_text("it needs its words.txt")
    upload(page, {"words.txt": words})
    expect(menu(page)).to_contain_text("2 utterances")
    menu(page).get_by_text("Join as turns").click()
    expect(page.locator(".turns .list button >> nth=1")).to_contain_text("north")
    done(page)
    assert_shows(page, beliefs_of(sausages, words=words, join=True))


def test_a_lattice_dropped_on_the_page_follows_its_acoustic_scale(page):
    page.evaluate(DROP, ["lunch.lat", LATTICE])
    expect(page.locator(".st-key-open_menu_body")).to_contain_text("Acoustic scores are scaled by 0.1")
    assert_shows(page, beliefs_of(LATTICE))
    enter(page, "Acoustic scale", "0.02")
    expect(menu(page)).to_contain_text("Acoustic scores are scaled by 0.02")
    assert_shows(page, beliefs_of(LATTICE, acoustic_scale=0.02))


def test_awkward_words_stay_text_on_screen_and_in_every_saved_format(page):
    scores = dict(zip(AWKWARD_WORDS, (0.5, 0.3, 0.2), strict=True))
    dialogs = [Dialog(id, (Turn(Cnet.from_scores([scores]), transcript=id),)) for id in AWKWARD_WORDS]
    menu(page).get_by_role("tab", name="Paste").click()
    menu(page).locator("textarea").fill(write(dialogs, "text"))
    menu(page).get_by_role("button", name="Read the text").click()
    expect(menu(page)).to_contain_text("3 utterances")
    done(page)
    assert page.locator(".cell input").evaluate_all("fields => fields.map(f => f.value)").count("**a**") == 1
    expect(page.locator(".transcript q").last).to_have_text(AWKWARD_WORDS[0])
    expect(page.locator('img[src="x"]')).to_have_count(0)

    page.locator(".st-key-save_menu button").first.click()
    for name in writers():
        with page.expect_download() as download:
            page.locator(".st-key-save_menu_body").get_by_role("button", name=formats()[name].title).click()
        assert download.value.suggested_filename == f"img-src-x-onerror-alert-1.{writers()[name].extension}"
        saved = download.value.path().read_text(encoding="utf-8")
        space = "_" if name in ("kaldi", "srilm") else " "
        [turn] = reading_of(saved).dialogs[0].turns
        assert turn.cnet.scores() == [{word.replace(" ", space): score for word, score in scores.items()}]
        assert name != "csv" or not any(
            cell[:1] == "=" for row in csv.reader(io.StringIO(saved)) for cell in row
        )


def assert_in_view(page, word):
    expect(arc(page, word)).to_be_attached()
    expect(menu(page).get_by_role("button", name="Leave this file")).to_have_count(0)


def test_a_lattice_and_a_list_that_come_together_both_open(page):
    upload(page, {"lunch.lat": LATTICE.encode(), "list.txt": b"0.7 korean food\n0.3 indian food\n"})
    expect(menu(page)).to_contain_text("list.txt")
    menu(page).get_by_text("Join as turns").click()
    expect(page.locator(".turns .list button >> nth=1")).to_contain_text("korean food")
    assert_in_view(page, "thai")


def test_a_corrected_list_opens_after_the_broken_one(page):
    broken = b"u-1 0.5 korean food\nu-2 0,3x indian food\nu-3 0.2 thai food\n"
    upload(page, {"list.txt": broken})
    expect(menu(page).get_by_role("alert")).to_contain_text("line 2")
    upload(page, {"list.txt": broken.replace(b"0,3x", b"0.3")})
    assert_in_view(page, "korean")


def test_each_file_keeps_its_own_table_until_another_is_added_to_it(page):
    upload(page, {"a.sau": b"a [ 1 1 ]", "words.txt": b"<eps> 0\nkorean 1"})
    assert_in_view(page, "korean")
    upload(page, {"words.txt": b"<eps> 0\nfrench 1\ngreek 2"})
    expect(menu(page).get_by_role("button", name="Add to")).to_be_visible()
    assert_in_view(page, "korean")
    upload(page, {"b.sau": b"b [ 2 1 ]"})
    assert_in_view(page, "greek")
    upload(page, {"c.sau": b"c [ 1 1 ]", "words.txt": b"<eps> 0\nturkish 1"})
    assert_in_view(page, "turkish")
    upload(page, {"words.txt": b"<eps> 0\nspanish 1"})
    menu(page).get_by_role("button", name="Add to").click()
    assert_in_view(page, "spanish")


def test_a_file_that_failed_does_not_pass_on_its_table(page):
    upload(page, {"a.sau": b"a [ 1 1 ] [ 2", "words.txt": b"<eps> 0\nkorean 1"})
    expect(menu(page).get_by_role("alert")).to_contain_text("cut off")
    upload(page, {"b.sau": b"b [ 1 1 ]"})
    expect(menu(page).get_by_role("alert")).to_contain_text("it needs its words.txt")
    expect(arc(page, "korean")).to_have_count(0)
