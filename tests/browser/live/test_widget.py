"""The widget in a real JupyterLab."""

import json
import os
import secrets
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

import tracker
from tests.browser.live.view import DIALOG, arc, assert_shows, drag, enter, leading
from tests.browser.server import ROOT, START_TIMEOUT_S

CELLS = (
    f"import tracker\ndialog = tracker.parse({tracker.write([DIALOG], 'text')!r})\n"
    "view = tracker.show(dialog, 'cnet-gru')\nview",
    "print(tracker.write([view.dialog], 'text'))",
    "view.dialog = tracker.parse('korean food')",
)


@pytest.fixture
def notebook_url(tmp_path):
    """A server on loopback that keeps everything in its own folder, and looks for no news or extensions."""
    cells = [
        {
            "cell_type": "code",
            "id": str(index),
            "source": source,
            "metadata": {},
            "outputs": [],
            "execution_count": None,
        }
        for index, source in enumerate(CELLS)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}
    (tmp_path / "live.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    token = secrets.token_hex(16)
    variables = {name: str(tmp_path / name) for name in folders} | {
        "JUPYTER_TOKEN": token,
        "PYTHONPATH": str(ROOT),
    }
    options = [
        *("--no-browser", "--allow-root", "--ip=localhost", "--port=0", "--LabApp.news_url=None"),
        *(
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ),
    ]
    process = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options], cwd=tmp_path, env=os.environ | variables
    )
    try:
        # The page that opens the server is written after the file that has its address.
        runtime, deadline = tmp_path / "JUPYTER_RUNTIME_DIR", time.monotonic() + START_TIMEOUT_S
        while not any(runtime.glob("jpserver-*-open.html")):
            assert process.poll() is None and time.monotonic() < deadline, "JupyterLab did not start"
            time.sleep(0.2)
        url = json.loads(next(runtime.glob("jpserver-*.json")).read_text("utf-8"))["url"]
        yield f"{url}lab/tree/live.ipynb?token={token}"
    finally:
        process.terminate()
        process.wait()


def run_cell(page, index):
    cell = page.locator(".jp-CodeCell").nth(index)
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    return cell


def test_a_drag_in_the_widget_changes_its_dialog(browser, notebook_url):
    page = browser.new_page(viewport={"width": 1400, "height": 1200})
    page.set_default_timeout(90_000)
    page.goto(notebook_url)
    page.locator(".lm-Widget.jp-StatusBar-Left, .jp-StatusBar-TextItem").get_by_text("Idle").first.wait_for()
    run_cell(page, 0)
    with drag(page, arc(page, "italian"), 90):
        assert leading(page, "food") == "italian"
    # These keys would add, delete and convert cells, were JupyterLab to hear them.
    page.keyboard.type("abddm")
    page.locator(".live .turns .list button").first.click()
    enter(page, "Utterance", "a bad moderate (east .8 | west .2)")
    expect(page.locator(".jp-CodeCell")).to_have_count(len(CELLS))

    # JupyterLab adds an output's box first, and its text in a later frame.
    printed = run_cell(page, 1).locator(".jp-OutputArea-output", has_text="italian")
    edited = tracker.parse(printed.inner_text())
    assert edited.turns[0].cnet.best_path() == ["a", "bad", "moderate", "east"]
    assert edited.turns[1].cnet.scores()[2]["italian"] > 0.7
    assert_shows(page, tracker.load_model("cnet-gru").track(edited)[0])

    run_cell(page, 2)
    expect(arc(page, "korean")).to_be_visible()
    enter(page, "Utterance", "greek food")
    page.locator(".live").get_by_role("button", name="Reset", exact=True).click()
    expect(arc(page, "korean")).to_be_visible()

    page.get_by_label("Utterance").click()
    with page.expect_response(lambda answer: answer.request.method == "PUT" and "live.ipynb" in answer.url):
        page.keyboard.press("Control+s")
    page.close()
