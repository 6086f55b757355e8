"""What a visitor has deleted is in nothing that they send on."""

import pytest

from demo.screens.present.document import talk_page
from demo.workspace import calls
from demo.workspace.commands import handle
from demo.workspace.links import read_token, token_of
from demo.workspace.sending import saved_dialogs
from demo.workspace.session import Session
from demo.workspace.talk import talk_of
from demo.workspace.talks.files import from_uploads
from tests.demo.conftest import retype
from tracker import Hold, parse
from tracker.dialog.cleaning import Cleaning
from tracker.formats.core.notation import parse_cnet
from tracker.live.page import live_page
from tracker.model.sendable import sendable

SECRET = "rumpelstiltskin"


def talk_file(session):
    talk = talk_of(session)
    talk.script.open(from_uploads([("mine.md", b"# One\n```scene inspector\n```")]))
    return talk_page(talk)


@pytest.mark.parametrize(
    "sent",
    [
        lambda session: str(read_token(token_of(session.snapshot())).interventions),
        lambda session: live_page([session.dialog], session.model),
        lambda session: saved_dialogs([session.dialog], session.setup),
        talk_file,
    ],
    ids=["link", "page", "file", "talk"],
)
def test_a_held_gate_does_not_name_a_deleted_word(sent):
    session = Session(parse(f"user: {SECRET} wants Quinoa"), "cnet-gru")
    holds = Hold("update", 1.0, word=SECRET), Hold("reset", 0.125, word=f"{SECRET} quinoa")
    session.intervene(holds)
    retype(session, "wants Quinoa")
    text = sent(session)
    assert SECRET not in text and "0.125" in text and "quinoa" in text
    assert session.model.interventions == holds


@pytest.mark.parametrize("cleaning", [Cleaning(), Cleaning(remove_interjections=False, system_words=True)])
def test_a_hold_on_any_word_that_is_read_is_sent(session, cleaning):
    dialog = parse("system: expl-conf(food=Modern European)\nprompt: Really?\nuser: Uh (Sino-Thai, .5) [unk]")
    steps = [step for turn in session.model.clean(dialog, cleaning) for step in turn.steps]
    holds = tuple(Hold("update", 1.0, word=(each.word,)) for step in steps for each in step.hypotheses)
    assert sendable(holds, [dialog]) == holds


@pytest.mark.parametrize(
    ("arc", "transcript"),
    [(0, "thai food"), (1, "Secret, thai food"), (3, "Secret, food"), (4, "Secret, thai food")],
)
def test_a_typed_turns_transcript_loses_a_removed_word_and_a_files_does_not(arc, transcript):
    session = Session(parse("user: north\ntranscript: north"), "cnet-gru")
    calls.add_turn(
        session, parse_cnet("(secret .6 | seek .3 | sit .1) (thai .7 | tie .3) food"), "Secret, thai food"
    )
    for turn, removed in ((1, arc), (0, 0)):
        handle(session, {"do": "remove_hypothesis", "turn": turn, "arc": removed})
    assert [turn.transcript for turn in session.dialog.turns] == ["north", transcript]
