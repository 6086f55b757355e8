"""The dialog played step by step, in the browser."""

import streamlit as st

from demo.kit.player import show_player, turn_in_view
from demo.pages.present.cast import cnet_model
from demo.pages.present.phrases import brief
from demo.pages.present.scene import Scene, Slide
from demo.workspace.talk import Talk
from tracker.figures.pictures import graph_picture
from tracker.figures.svg import Drawing
from tracker.figures.theme import Theme
from tracker.phrasing import counted

_KEY = "scene_player"


def slide(talk: Talk) -> Slide:
    model = cnet_model(talk.session)
    trace = talk.trace(model)
    lead = "At each step the gates open, the states pool, and the beliefs move."
    note = f"{brief(model.name, 50)}, {counted(len(trace.turns), 'turn')}"

    def figure(theme: Theme) -> Drawing:
        return graph_picture(trace, min(turn_in_view(_KEY), len(trace.turns) - 1), theme)

    return Slide("A whole dialog, step by step", lead, "", figure, note)


def player(talk: Talk) -> None:
    with st.container(key="talk_player"):
        show_player(_KEY, talk.session, cnet_model(talk.session), "calc(100vh - 8.6rem)", slides=True)


SCENE = Scene("Step by step", (slide,), player, shows_figure=False)
