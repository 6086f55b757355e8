"""Page set-up and navigation. Run it with `streamlit run demo/app.py`."""

import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import streamlit as st

from demo.host.faults import faults_shown
from demo.host.progress import progress_with_stop

FOLDER = Path(__file__).parent
TITLES = ("Inspect", "Compare", "Corpus", "Play", "Present", "Results")


def run(title: str) -> None:
    stopped = progress_with_stop()
    # These import torch, which keeps the server's first visitor waiting for some seconds.
    with st.spinner("Loading the tracker…"):
        from demo.host.keeper import follow_address, write_address
        from demo.host.visitor import Arrival, arrive, current_session, stopped_screen

        session, page = current_session(), import_module(f"demo.screens.{title.lower()}.page")
    if elsewhere := arrive(session, title):
        st.switch_page(pages[elsewhere])
    if stopped:
        stopped_screen(session)
        return
    follow_address(session)
    page.show(session)
    session.state(Arrival).is_new = False
    write_address(session)


# An edit gives up the GIL at every torch call. Beside another visitor's long work, each would wait 5 ms.
sys.setswitchinterval(0.0002)
# Community Cloud overrides the settings file. This covers callbacks, which run before the script.
st.set_option("client.showErrorDetails", "none")
st.set_page_config(page_title="cnet-tracker", page_icon=str(FOLDER / "logo.svg"), layout="wide")
st.html(FOLDER / "host" / "streamlit.css")
st.logo(str(FOLDER / "wordmark.svg"))
pages = {
    title: st.Page(partial(run, title), title=title, url_path=title.lower(), default=title == TITLES[0])
    for title in TITLES
}
with faults_shown():
    st.navigation(list(pages.values()), position="top").run()
