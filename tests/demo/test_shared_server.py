"""What a visitor to a shared server cannot do."""

from types import SimpleNamespace

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from demo.cli import APP_SCRIPT
from demo.host.visitor import is_shared_server
from demo.kit.menus import corpus as corpus_picker
from demo.workspace import resources
from demo.workspace.commands import handle
from demo.workspace.session import FAULT, Page
from tracker.errors import InputError
from tracker.formats import ReadOptions, formats, read_bytes


def listen_on(monkeypatch, address):
    real = st.get_option
    monkeypatch.setattr(st, "get_option", lambda name: address if name == "server.address" else real(name))


@pytest.mark.parametrize(
    ("address", "headers", "shared"),
    [
        ("localhost", {"Origin": "http://localhost:8501"}, False),
        ("::1", {"Origin": "http://[::1]:8501"}, False),
        ("0.0.0.0", {"Origin": "http://localhost:8501"}, True),
        (None, {}, True),
        ("localhost", {"Origin": "http://localhost:8501", "X-Forwarded-For": "192.0.2.1"}, True),
        ("localhost", {"Origin": "https://tunnel.example"}, True),
    ],
)
def test_a_server_is_private_only_when_nobody_else_can_reach_it(monkeypatch, address, headers, shared):
    listen_on(monkeypatch, address)
    monkeypatch.setattr(st, "context", SimpleNamespace(headers=headers))
    assert is_shared_server() == shared


@pytest.mark.parametrize(("address", "offered"), [("localhost", True), ("0.0.0.0", False)])
def test_no_page_of_a_shared_server_offers_the_corpus_download(monkeypatch, address, offered):
    listen_on(monkeypatch, address)
    monkeypatch.setattr(corpus_picker, "find_corpus", lambda: None)
    monkeypatch.setattr(corpus_picker, "download", lambda **_: pytest.fail("a download started"))
    corpus_picker.shared_corpus.clear()
    app, labels = AppTest.from_file(str(APP_SCRIPT), default_timeout=120).run(), set()
    for page in Page:
        app.session_state["corpus_picker"] = True
        app.session_state["session"].destination = page
        app.run()
        assert (app.session_state["session"].page, list(app.exception), list(app.error)) == (page, [], [])
        labels |= {button.label for button in app.button}
    assert ("Download DSTC2" in labels) == offered


@pytest.mark.parametrize(
    "template",
    ["{}", "utterance {}:0", "utterance cat {} |", "VERSION=1.0\nN=2 L=1\nI=0 L={}\nI=1\nJ=0 S=0 E=1 W=a"],
    ids=["path", "kaldi script", "kaldi pipe", "htk sub-lattice"],
)
def test_no_reader_follows_a_path_inside_an_upload(tmp_path, template):
    private = tmp_path / "private.txt"
    private.write_text("user: confidential\n")
    for name in (None, *formats()):
        try:
            outcome = read_bytes(
                template.format(private).encode(), str(private), ReadOptions(format=name)
            ).dialogs
        except InputError as error:
            outcome = error
        assert "confidential" not in repr(outcome)


def test_a_model_is_chosen_by_name_and_never_by_path(session, tmp_path, monkeypatch):
    monkeypatch.setattr(resources, "load_model", lambda source: pytest.fail(f"loaded {source}"))
    for name in (str(tmp_path / "own.safetensors"), "../weights/cnet-gru", "cnet-gru.safetensors"):
        with pytest.raises(InputError, match="no model named"):
            session.use_model(name)


def test_a_fault_in_a_page_a_panel_or_a_command_shows_no_traceback(monkeypatch, session, caplog):
    def broken(*_):
        raise RuntimeError("secret")

    app = AppTest.from_file(str(APP_SCRIPT), default_timeout=120).run()
    app.session_state["session"].panel = "Units"
    for name in ("panels.units.regions", "page.marks", "page.toolbar"):
        monkeypatch.setattr(f"demo.screens.inspect.{name}", broken)
        assert not app.run().exception
        assert ["could not be drawn" in each.value for each in app.error] == [True]
    monkeypatch.setattr(session, "go_to", broken)
    handle(session, {"do": "show_turn", "turn": 0})
    assert session.message == FAULT
    assert caplog.text.count("RuntimeError: secret") == 4
    caplog.clear()
