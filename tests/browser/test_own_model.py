from playwright.sync_api import expect

from demo.workspace.resources import examples
from tests.browser.screen import assert_shows, choose, enter, settle
from tests.browser.server import running_app
from tracker.corpora.datasets import OwnDialogs
from tracker.corpora.inputs import Input
from tracker.dialog import Cnet, Dialog, Turn
from tracker.model.config import CellKind, NetworkConfig
from tracker.model.files import save_model
from tracker.training.loop import train
from tracker.training.recipe import Recipe


def drinks_model():
    orders = [(size, drink) for size in ("small", "large") for drink in ("tea", "coffee", "cocoa")] * 8
    dialogs = [
        Dialog(
            str(index), (Turn(Cnet.from_text(f"a {size} {drink}"), goals=(("size", size), ("drink", drink))),)
        )
        for index, (size, drink) in enumerate(orders)
    ]
    network = NetworkConfig(CellKind.LSTM, bidirectional=True, embedding=8, dense=8, state=9, combination=8)
    return train(OwnDialogs(dialogs), Recipe(network, sources=(Input.CNET,), epochs=3))


def test_a_model_with_other_slots_named_at_start_from_another_folder(open_page, tmp_path):
    model = drinks_model()
    save_model(model, tmp_path / "drinks.safetensors")
    with running_app(("demo.cli", "--model", "drinks.safetensors"), folder=tmp_path) as server:
        page = open_page(server.url)
        settle(page)
        expect(page.get_by_role("combobox", name="Model")).to_have_value("drinks.safetensors")
        expect(page.get_by_role("combobox", name="Dialog")).to_have_value("Example: For drinks")
        choose(page, "Dialog", f"Example: {examples()[0].id}")
        expect(page.locator(".notes")).to_contain_text("gold labels are for other slots")
        page.get_by_role("button", name="Remove turn").click()
        settle(page)
        enter(page, "System", "")
        enter(page, "Utterance", "a large tea")
        assert set(model.ontology.goals) == {"size", "drink"}
        assert_shows(page, model.track(Dialog("order", (Turn(Cnet.from_text("a large tea")),)))[0])
        expect(page.locator(".cell .headings")).to_contain_text("forget")
        page.get_by_label("Direction").select_option("← backward")
        page.get_by_role("button", name="Beliefs over time").click()
        expect(page.get_by_role("radio", name="drink")).to_be_visible()
        # The packaged settings were read, although the folder is another.
        assert f"URL: {server.url}" in server.log.read_text()
        assert "Network URL" not in server.log.read_text()
        assert "Traceback" not in server.log.read_text()
        page.close()
