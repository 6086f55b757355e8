"""The dialog played step by step, in the browser."""

from functools import partial

import streamlit as st

from demo.pages.present.cast import cnet_model
from demo.pages.present.phrases import brief
from demo.pages.present.scene import Scene, Slide
from demo.player.embed import show_player
from demo.workspace.talk import Talk
from tracker.figures.pictures import graph_picture
from tracker.phrasing import counted


def slide(talk: Talk) -> Slide:
    model = cnet_model(talk.session)
    trace = talk.trace(model)
    lead = "At each step the gates open, the states pool, and the beliefs move."
    note = f"{brief(model.name, 50)}, {counted(len(trace.turns), 'turn')}"
    return Slide(
        "A whole dialog, step by step", lead, "", partial(graph_picture, trace, talk.session.turn), note
    )


def player(talk: Talk) -> None:
    trace = talk.trace(cnet_model(talk.session))
    with st.container(key="talk_player"):
        show_player("scene_player", talk.session, trace=trace, height="calc(100vh - 8.6rem)", slides=True)


SCENE = Scene("Step by step", (slide,), player, shows_figure=False)
