import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from demo.kit.menus import corpus as corpus_picker
from tracker.errors import InputError


def offer(monkeypatch, address):
    def script():
        import streamlit as st

        from demo.kit.menus.corpus import corpus_menu

        st.session_state["corpus_picker"] = True
        corpus_menu(None)

    real_option = st.get_option
    monkeypatch.setattr(
        st, "get_option", lambda name: address if name == "server.address" else real_option(name)
    )
    monkeypatch.setattr(corpus_picker, "shared_corpus", lambda: None)
    return AppTest.from_function(script, default_timeout=30).run()


@pytest.mark.parametrize(("address", "offered"), [("localhost", True), ("0.0.0.0", False), (None, False)])
def test_only_a_private_server_offers_the_download(monkeypatch, address, offered):
    app = offer(monkeypatch, address)
    assert not app.exception
    assert [button.label for button in app.button] == ["Download DSTC2"] * offered


@pytest.mark.parametrize("headers", [{"X-Forwarded-For": "192.0.2.1"}, {"Origin": "https://talk.example"}])
def test_a_proxy_in_front_of_loopback_makes_the_server_shared(monkeypatch, headers):
    monkeypatch.setattr(type(st.context), "headers", headers)
    app = offer(monkeypatch, "localhost")
    assert not app.exception
    assert not app.button


def test_a_failed_download_gives_its_reason(monkeypatch):
    def cut_off():
        raise InputError("the connection was lost")

    monkeypatch.setattr(corpus_picker, "download", cut_off)
    app = offer(monkeypatch, "localhost").button[0].click().run()
    assert "connection was lost" in app.error[0].value
