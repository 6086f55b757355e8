"""The live view on the Play page and in the talk."""

from xml.etree import ElementTree

from playwright.sync_api import expect

import tracker
from demo.pages.present.deck import SCENES
from demo.workspace.links import LinkWriter, link
from tests.browser import screen, slides
from tests.browser.live.view import DIALOG, after, arc, assert_shows, drag, enter, leading, place
from tests.browser.server import running_app
from tests.browser.test_downloads import saved
from tests.demo.workspace.views import unedited
from tracker.figures.theme import DARK
from tracker.live.models import model_weights
from tracker.model.catalog import weights_path


def play_link(app_url, dialog):
    return link(f"{app_url}/play", LinkWriter().token(unedited(dialog)))


def choose_model(page, name):
    box = page.get_by_role("combobox", name="Model")
    box.click()
    box.fill(name)
    page.get_by_role("option", name=name, exact=True).click()
    expect(page.locator(".live .model b")).to_have_text(name.removesuffix(".safetensors"))
    return box


def test_edits_on_the_play_page_reach_the_rest_of_the_app(open_page, app_url):
    page = open_page(play_link(app_url, DIALOG), dark=True)
    assert place(page) == (1, 4)
    assert DARK.background in page.locator(".live").get_attribute("style")
    address = page.url
    with drag(page, arc(page, "italian"), 90):
        assert leading(page, "food") == "italian"
    page.get_by_role("button", name="Add turn").click()
    enter(page, "Utterance", "the east part of town")

    picker = choose_model(page, "cnet-lstm")
    assert (place(page)[0], leading(page, "food"), leading(page, "area")) == (2, "italian", "east")
    page.keyboard.press("k")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(picker).to_have_value("cnet-lstm")

    page.wait_for_url(lambda url: url != address)
    page.get_by_role("link", name="Inspect").click()
    shown = screen.shown_beliefs(page)
    assert min(shown["food", "italian"], shown["area", "east"]) > 0.5
    page.get_by_role("link", name="Play").click()
    page.locator(".live").get_by_role("button", name="Reset").click()
    assert_shows(page, tracker.load_model("cnet-lstm").track(DIALOG)[place(page)[0]])


def test_s_in_the_talk_saves_the_turn_that_is_shown(open_page):
    scene = [each.name for each in SCENES].index("Step by step") + 1
    page = open_page(f"present?scene={scene}")
    slides.settle(page)
    for keys, turn in (("", 0), ("ll", 1)):
        assert after(page, *keys)[0] == turn
        assert not slides.layout_faults(page)
        slides.press(page, "s")
        page.locator(".files[data-ready]").wait_for()
        drawn = set(ElementTree.fromstring(saved(page, "Download SVG")).itertext())
        assert set(page.locator(".live .arc.best .word").all_text_contents()) <= drawn
        slides.press(page, "s")


def test_a_shared_server_plays_its_own_model_from_a_trace_and_never_sends_the_weights(browser, tmp_path):
    path = tmp_path / "ours.safetensors"
    path.write_bytes(weights_path("cnet-lstm").read_bytes())
    model, dialog = tracker.load_model(path), tracker.parse("user: (thai .6 | indian .4) food\n" * 12)
    tensors = model_weights(model, 0)["members"][0]["tensors"].values()
    secrets = [tensor["data"][:24].encode() for tensor in tensors]

    with running_app(("demo.cli", "--model", str(path))) as server:
        # Under any name but its own, the server takes the visitor for a stranger.
        for host, is_sent in (("visitor.localhost", False), ("localhost", True)):
            page, frames = browser.new_page(), []
            page.set_default_timeout(90_000)
            page.on(
                "websocket",
                lambda socket, to=frames: socket.on("framereceived", lambda frame: to.append(frame)),
            )
            page.goto(server.url.replace("localhost", host))
            screen.settle(page)
            page.goto(play_link(server.url.replace("localhost", host), dialog))
            expect(page.locator(".live .exchange h2")).to_contain_text("of 12")
            choose_model(page, path.name)
            page.locator(".live .turns h2").click()
            assert after(page, "End") == (11, 1)
            assert_shows(page, model.track(dialog)[-1])
            assert page.get_by_label("Utterance").count() == is_sent
            for received in (saved(page, "Save player"), b"".join(frames)):
                assert {secret in received for secret in secrets} == {is_sent}
            page.close()
