"""The live view on a slide, and under a model whose weights stay on the server."""

from xml.etree import ElementTree

from playwright.sync_api import expect

import tracker
from tests.browser import screen, slides
from tests.browser.live.view import after, arc, drag, leading
from tests.browser.server import running_app
from tests.browser.test_downloads import saved
from tracker.live.models import model_weights
from tracker.model.catalog import weights_path


def test_s_in_the_talk_saves_the_turn_that_is_shown(open_page):
    page = open_page("present?scene=7")
    slides.settle(page)
    for keys, turn in (("", 0), ("ll", 1)):
        assert after(page, *keys)[0] == turn
        assert not slides.layout_faults(page)
        slides.press(page, "s")
        page.locator(".files[data-ready]").wait_for()
        drawn = set(ElementTree.fromstring(saved(page, "Download SVG")).itertext())
        assert set(page.locator(".live .arc.best .word").all_text_contents()) <= drawn
        slides.press(page, "s")


def test_a_shared_server_traces_edits_under_its_own_model_and_never_sends_the_weights(browser, tmp_path):
    path = tmp_path / "ours.safetensors"
    path.write_bytes(weights_path("cnet-lstm").read_bytes())
    model = tracker.load_model(path)
    tensors = model_weights(model)["members"][0]["tensors"].values()
    secrets = [tensor["data"][:24].encode() for tensor in tensors]

    with running_app(("demo.cli", "--model", str(path))) as server:
        # Under any name but its own, the server takes the visitor for a stranger.
        for host, is_sent in (("visitor.localhost", False), ("localhost", True)):
            page, frames = browser.new_page(), []
            page.set_default_timeout(90_000)
            page.on(
                "websocket",
                lambda socket, to=frames: socket.on("framereceived", lambda data: to.append(data)),
            )
            page.goto(server.url.replace("localhost", host))
            screen.settle(page)
            page.get_by_role("button", name="New").click()
            page.get_by_role("button", name="New dialog").click()
            expect(screen.turns(page)).to_have_count(1)
            screen.enter(page, "Utterance", "(thai .6 | indian .4) food")
            with drag(page, arc(page, "indian"), 400):
                expect(page.locator('.belief[data-slot="food"]').first).to_have_attribute(
                    "data-value", "indian"
                )
            screen.assert_shows(
                page, model.track(tracker.parse("system: welcomemsg()\nuser: indian food"))[0]
            )
            assert leading(page, "food") == "indian"
            page.get_by_role("button", name="Export").click()
            for received in (saved(page, "Save player"), b"".join(frames)):
                assert {secret in received for secret in secrets} == {is_sent}
            page.close()
