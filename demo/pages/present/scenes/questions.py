"""An utterance from the audience, typed or spoken. Each is a dialog of its own."""

from functools import partial

import streamlit as st
from msgspec.structs import replace

from demo.host.menus import taken_once
from demo.kit.controls import field
from demo.pages.present.cast import cnet_model
from demo.pages.present.figures.answer import answer_drawing
from demo.pages.present.figures.parts import NARROW
from demo.pages.present.phrases import believes, brief, listed, quote, verdict
from demo.pages.present.scene import Scene, Slide
from demo.workspace import resources
from demo.workspace.session import Session
from demo.workspace.studio import add_recording
from demo.workspace.talk import Talk
from tracker.beliefs import NONE
from tracker.dialog import EPSILON
from tracker.figures.svg import command
from tracker.trace import Part, TurnTrace


def slide(talk: Talk) -> Slide:
    model, dialog = cnet_model(talk.session), talk.session.dialog
    question = talk.stage.question
    trace = talk.trace(model, question or replace(dialog, turns=dialog.turns[:1]))
    lead = "" if question else "Type or say something that a user might ask for."
    finding = _answer(trace.turns[-1])
    hint = "Type an utterance, or rivals: (thai 0.6 | indian 0.4) food"
    # An answer takes the focus, which hands the keys back to the talk. After a refusal the field keeps it.
    action = f'{command(do="ask")} data-then-focus=".surface:not(:has([role=alert])) .finding"'
    typing = field("An utterance from the audience", "", action, hint=hint)
    controls = f'<label class="question"><kbd aria-hidden="true">T</kbd>{typing}</label>'
    note = f"{brief(model.name, 50)}; " + (
        "each utterance starts a new dialog" if question else "the dialog’s first turn"
    )
    figure = partial(answer_drawing, trace)
    return Slide(
        "Questions? Try the tracker",
        lead,
        finding,
        figure,
        note,
        controls,
        subject=question,
        narrow_figure=partial(figure, width=NARROW),
    )


def microphone(talk: Talk) -> None:
    recorded = taken_once("talk_recording", lambda file: hear(talk, file.getvalue()))
    with st.container(key="talk_microphone"):
        st.audio_input("Say an utterance", label_visibility="collapsed", **recorded)


def hear(talk: Talk, wav: bytes) -> None:
    """The recorder fills a session, so it gets a spare one and the dialog on stage stays."""
    spare = Session(resources.examples()[0], resources.start_model())
    with talk.session.acting():
        add_recording(spare, wav, new_dialog=True)
        talk.stage.question = spare.dialog


def _answer(turn: TurnTrace) -> str:
    beliefs = turn.beliefs
    named = [slot for slot in beliefs.goals if beliefs.top(slot) != NONE]
    goals = [verdict(beliefs, slot) for slot in named if not beliefs.is_unsure(slot)]
    requests = [brief(slot) for slot, belief in beliefs.requests.items() if belief > 0.5]
    found = [f"believes {listed(goals)}"] * bool(goals)
    found += [believes(beliefs, slot) for slot in named if beliefs.is_unsure(slot)][:1]
    found += [f"hears a request for {listed(requests)}"] * bool(requests)
    answer = f"The tracker {', and '.join(found)}."
    if not found:
        tracked = listed([*map(brief, beliefs.goals), *["requests"] * bool(beliefs.requests)], 4)
        answer = f"It hears nothing that it can track, which is only {tracked}."
    words = (each for step in turn.steps if step.part is Part.USER for each in step.hypotheses)
    unknown = list(
        dict.fromkeys(quote(each.word) for each in words if not each.known and each.word != EPSILON)
    )
    return answer + f" It does not know {listed(unknown, 2)}." * bool(unknown)


SCENE = Scene("Questions", (slide,), microphone)
