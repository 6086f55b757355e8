"""Page set-up and navigation. Run it with `streamlit run demo/app.py`."""

from pathlib import Path

import streamlit as st

from demo.host.markdown import plain
from tracker.errors import InputError
from tracker.phrasing import sentence

FOLDER = Path(__file__).parent

PAGES = [
    st.Page("views/inspector.py", title="Inspect", default=True),
    st.Page("views/compare.py", title="Compare"),
    st.Page("views/corpus.py", title="Corpus"),
    st.Page("views/play.py", title="Play"),
    st.Page("views/present.py", title="Present"),
    st.Page("views/results.py", title="Results"),
]

st.set_page_config(page_title="cnet-tracker", page_icon=str(FOLDER / "logo.svg"), layout="wide")
st.html(FOLDER / "app.css")
st.logo(str(FOLDER / "wordmark.svg"))
page = st.navigation(PAGES, position="top")
try:
    # These import torch, which keeps the server's first visitor waiting for some seconds.
    with st.spinner("Loading the tracker…"):
        from demo import hooks
        from demo.sharing.address import follow_address
        from demo.state import current_session

        session = current_session()
except InputError as error:
    st.error(plain(sentence(error)))
    st.stop()
follow_address(session, shows_messages=page is PAGES[0])
hooks.start(session)
page.run()
hooks.announce_changes(session)
