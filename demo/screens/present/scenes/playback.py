"""The dialog in the inspector's own view: played step by step, or to edit."""

from functools import partial

from demo.kit.inspector import turn_in_view
from demo.screens.present.cast import cnet_model
from demo.screens.present.phrases import brief
from demo.screens.present.scene import Live, Slide
from demo.workspace.talk import Talk
from tracker.figures.documents import dialog_picture
from tracker.figures.pictures import graph_picture
from tracker.figures.svg import Drawing
from tracker.figures.theme import Theme
from tracker.phrasing import counted


def slide(talk: Talk) -> Slide:
    model = cnet_model(talk.session)
    trace = talk.trace(model)
    lead = "At each step the gates open, the states pool, and the beliefs move."
    note = f"{brief(model.name, 50)}, {counted(len(trace.turns), 'turn')}"

    def figure(theme: Theme) -> Drawing:
        turn = min(turn_in_view(Live.PLAYER, talk.session), len(trace.turns) - 1)
        return graph_picture(trace, turn, theme, width=760)

    return Slide("A whole dialog, step by step", lead, "", figure, note, live=Live.PLAYER)


def inspector(talk: Talk) -> Slide:
    session = talk.session
    figure = partial(dialog_picture, session.trace, [session.turn])
    return Slide(
        brief(session.dialog.id, 60), "", "", figure, brief(session.model.name, 50), live=Live.INSPECTOR
    )
