"""Figures and the player, as the app saves them."""

import io
from xml.etree import ElementTree

from PIL import Image, ImageColor
from playwright.sync_api import expect

from demo.workspace.links import link, token_of
from tests.browser.screen import enter, settle
from tests.demo.hostile import HOSTILE, READ_WORDS
from tests.demo.workspace.views import unedited
from tracker.figures.theme import DARK, LIGHT


def saved(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def open_export(page, theme):
    page.get_by_role("button", name="Export").click()
    page.locator(".files[data-ready]").wait_for()
    page.get_by_role("radio", name=theme.name).click()
    page.locator(f'.files[data-ready$="-{theme.name}"]').wait_for()


def assert_saves_both_pictures(page, theme):
    """Returns the SVG's texts."""
    svg = ElementTree.fromstring(saved(page, "Download SVG"))
    addresses = [value for each in svg.iter() for name, value in each.attrib.items() if name.endswith("href")]
    assert all(address.startswith("data:image/") for address in addresses)
    png = Image.open(io.BytesIO(saved(page, "Download PNG"))).convert("RGBA")
    assert png.width >= 3 * float(svg.get("width"))
    assert png.getpixel((1, 1)) == (*ImageColor.getrgb(theme.background), 255)
    assert len(png.getcolors(1 << 24)) > 100
    return {text.strip() for text in svg.itertext()}


def test_the_edited_cnet_saves_as_svg_png_dot_and_player(page, open_page, tmp_path):
    enter(page, "Add a rival word", "korean")
    open_export(page, DARK)
    assert "korean" in assert_saves_both_pictures(page, DARK)
    assert b'word="korean"' in saved(page, "Download DOT")
    (tmp_path / "talk.html").write_bytes(saved(page, "Save player"))
    player = open_page((tmp_path / "talk.html").as_uri(), offline=True)
    player.locator('.live[aria-busy="false"]').wait_for()
    player.keyboard.press("End")
    expect(player.locator('.arc[data-word="korean"]')).to_be_visible()


def test_a_plotly_chart_saves_with_its_words_as_text(open_page, app_url):
    page = open_page(link(app_url, token_of(unedited(HOSTILE))), dark=True)
    settle(page)
    page.get_by_role("button", name="Pooled states").click()
    page.get_by_text("Units’ state", exact=True).click()
    page.get_by_text("This turn", exact=True).click()
    page.locator(".js-plotly-plot").wait_for()
    open_export(page, LIGHT)
    expect(page.get_by_role("button", name="Download DOT")).to_be_hidden()
    assert assert_saves_both_pictures(page, LIGHT) >= READ_WORDS
