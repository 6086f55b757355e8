"""A speaker's own talk: written, given, and sent on as a page or a PDF."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from demo.cli import app
from tests.browser.server import running_app
from tests.browser.slides import TALK, layout_faults, place, press, settle
from tests.browser.test_downloads import saved
from tests.browser.test_present import PLACES, open_talk
from tests.figures.test_documents import run

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><rect width="4" height="3"/></svg>'
LINES = "- A line of which there are far too many\n" * 30
OWN = f"""---
title: My own title
minutes: 5
---
# Why keep the rivals?
- The state is $h_t = \\sum_i w_i h_i$
![A box](box.svg)
<!-- Thank the chair. -->
---
# Too much
{LINES}
---
```scene pooling
user: (tie .55 | thai .45) food
```
---
# Live
```scene inspector
user: (career .6 | korean .4) food
```
"""
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def demo(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert not result.exit_code and not result.stderr


@pytest.fixture
def own(tmp_path):
    (tmp_path / "box.svg").write_text(PICTURE)
    (tmp_path / "talk.md").write_text(OWN)
    return tmp_path / "talk.md"


def test_a_talk_on_disk_is_given_by_clicker_with_its_notes_in_another_window(open_page, own):
    with running_app(("demo.cli", "--talk", str(own))) as server:
        page = open_talk(open_page, f"{server.url}/present")
        expect(page.locator(f"{TALK} h1")).to_have_text("My own title")
        with page.context.expect_page() as opened:
            page.keyboard.press("p")
        notes = opened.value
        expect(notes.locator(".slide h1")).to_have_text("Why keep the rivals?")
        notes.keyboard.press("PageDown")
        expect(notes.locator("article")).to_have_text("Thank the chair.")
        expect(notes.locator("body > button")).to_contain_text("of 5:00")
        assert "chair" not in page.locator(TALK).inner_text() and not layout_faults(page)
        press(page, "PageDown")
        assert not layout_faults(page, smallest_text=5)
        expect(page.locator(f"{TALK} li").last).to_be_in_viewport(ratio=1)
        own.write_text(OWN.replace("Too much", "Still too much"))
        page.reload()
        expect(page.locator(f"{TALK} h1")).to_have_text("Still too much")
        press(page, "PageDown")
        expect(page.locator(f"{TALK} figure")).to_contain_text("tie")
        expect(notes.locator(".slide h1")).to_have_text("Live")
        page.close()


def test_a_dropped_talk_is_edited_beside_its_preview_kept_and_saved(open_page):
    page = open_talk(open_page)
    page.evaluate(DROP, {"mine.md": OWN, "box.svg": PICTURE})
    expect(page.locator(f"{TALK} h1")).to_have_text("My own title")
    expect(page.get_by_test_id("stDialog")).to_have_count(0)
    press(page, "e")
    page.get_by_label("The talk’s Markdown").press("Control+End")
    page.keyboard.type("---\n# Added $x^$")
    expect(page.get_by_label("Mistakes")).to_contain_text(f"Line {OWN.count(chr(10)) + 2}")
    expect(page.locator(f"{TALK} h1")).to_contain_text("Added")
    settle(page)
    page.wait_for_function("!keeper.catchingUp")
    page.reload()
    settle(page)
    assert place(page) == "5"
    page.keyboard.press("d")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save", exact=True).click()
    archive = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes()))
    assert (archive.read("mine.md").decode(), archive.read("box.svg").decode()) == (
        f"{OWN}---\n# Added $x^$",
        PICTURE,
    )
    assert b"My own title" in (html := saved(page, "Save as one page")) and b"Thank the chair" not in html


def test_the_exported_page_is_live_and_the_pdf_has_a_page_of_text_a_slide(open_page, own, tmp_path):
    demo("export", "--talk", own, "-o", tmp_path / "talk.html", "--notes")
    page = open_page(f"{(tmp_path / 'talk.html').as_uri()}#4", offline=True)
    page.get_by_label("Type the score of korean").fill("1")
    page.keyboard.press("Enter")
    expect(page.locator('.live .belief[data-slot="food"]').first).to_have_attribute("data-value", "korean")
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Notes").press("Enter")
    opened.value.keyboard.press("1")
    expect(opened.value.locator("article")).to_have_text("Thank the chair.")

    demo("export", "--talk", own, "-o", tmp_path / "talk.pdf")
    *pages, _ = run(tmp_path, "pdftotext", "talk.pdf", "-").split("\f")
    assert [each.strip().splitlines()[0] for each in pages[:3]] == [
        "My own title",
        "Why keep the rivals?",
        "Too much",
    ]
    assert len(pages) == 5 and pages[2].count("far too many") == 30 and "korean" in pages[4]


def test_the_stock_talk_is_one_small_file_that_fits_every_screen(open_page, tmp_path):
    demo("new-talk", tmp_path / "talk.md")
    demo("export", "--talk", tmp_path / "talk.md", "-o", path := tmp_path / "talk.html")
    assert path.stat().st_size < 6_000_000
    for size, smallest in (((1280, 720), 20), ((1920, 1080), 20), ((1024, 768), 17)):
        page = open_page(path.as_uri(), size=size, offline=True)
        page.locator('main[data-busy="false"]').wait_for()
        for each in PLACES:
            expect(page).to_have_url(f"{path.as_uri()}#{each}")
            assert (each, layout_faults(page, smallest)) == (each, [])
            page.keyboard.press("PageDown")
    page.keyboard.press("t")
    page.keyboard.type("korean food\n")
    expect(page.locator(".system").last).to_have_text(re.compile("Which part of town"))


def test_the_editor_opens_at_the_slide_in_view(open_page):
    settle(page := open_page("present?scene=9.2"))
    press(page, "e")
    editor = page.get_by_label("The talk’s Markdown")
    assert editor.evaluate("each => each.value.slice(each.selectionStart)").startswith("```scene limits")
    assert editor.evaluate("each => each.scrollTop > each.clientHeight")
    editor.press("Escape")
    expect(editor).to_have_count(0)
