"""Moving through a talk, leaving it, and resetting it."""

import pytest

from demo.pages.present.deck import PLACES, SCENES, place_named
from demo.pages.present.focus import focus_of
from demo.pages.present.scenes import cell
from demo.pages.present.scenes.questions import hear
from demo.workspace.commands import handle
from demo.workspace.resources import start_model
from demo.workspace.takes import SPEECH_FOLDER
from demo.workspace.talk import TALK_DIALOG, Place, Stage
from tests.demo.conftest import LUNCH


def test_moving_visits_every_slide_and_stops_at_the_ends(talk):
    handle(talk.session, {"do": "move_slide", "value": -1})
    visited = []
    for _ in range(len(PLACES) + 1):
        visited.append(talk.stage.place)
        handle(talk.session, {"do": "move_slide", "value": 1})
    assert visited == [*PLACES, PLACES[-1]]
    assert len(SCENES) == 10


@pytest.mark.parametrize(
    ("name", "place"), [("5.2", (4, 1)), ("5.3", (4, 2)), ("10", (9, 0)), ("11", (0, 0)), ("x", (0, 0))]
)
def test_the_address_names_a_slide(name, place):
    assert place_named(name) == place


def test_a_new_slide_moves_no_older_address():
    assert [place.name for place in PLACES[3:8]] == ["4", "5", "5.3", "5.2", "6"]
    assert SCENES[4].slides[1] is cell.one_step


def test_next_word_goes_round_the_words_that_have_rivals(talk):
    talk.session.show(LUNCH, 1)
    words = []
    for _ in range(4):
        words.append(focus_of(talk).hypothesis.word)
        handle(talk.session, {"do": "focus_next_word"})
    assert words == ["thai", "italian", "<eps>", "thai"]


def test_reset_undoes_everything_and_can_itself_be_undone(talk):
    talk.session.use_model(start_model())
    session, start = talk.session, talk.session.snapshot()
    handle(talk.session, {"do": "score", "turn": 1, "arc": focus_of(talk).arc.id, "value": "0.9"})
    session.show(LUNCH)
    session.use_model("cnet-lstm")
    for do, value in (
        ("go_to_slide", "8"),
        ("stage_threshold", "9"),
        ("ask", "thai food"),
        ("threshold", "9"),
    ):
        handle(talk.session, {"do": do, "value": value})
    changed = session.snapshot()

    for _ in range(2):
        handle(talk.session, {"do": "reset_talk"})
    assert (session.snapshot(), talk.stage) == (start, Stage())

    handle(talk.session, {"do": "undo_talk_reset"})
    assert (session.snapshot(), talk.stage.place) == (changed, Place(7))


def test_undoing_the_edits_on_stage_keeps_a_typed_dialog_and_can_itself_be_undone(talk):
    session = talk.session
    session.new_dialog()
    handle(session, {"do": "utterance", "turn": 0, "value": "(thai .6 | indian .4) food"})
    typed = talk.take_stage().dialog
    assert not talk.is_edited
    handle(session, {"do": "score", "turn": 0, "arc": focus_of(talk).arc.id, "value": "0.9"})
    edited = session.dialog
    for _ in range(2):
        handle(session, {"do": "undo_stage_edits"})
    assert session.original != session.dialog == typed != edited
    handle(session, {"do": "undo_talk_reset"})
    assert session.dialog == edited


def test_a_question_is_lent_to_the_inspector_and_comes_back_with_its_edits(talk):
    session, start = talk.session, talk.session.snapshot()
    handle(talk.session, {"do": "ask", "value": "(thai 0.6 | indian 0.4) food"})
    talk.leave_for(talk.stage.question)
    handle(talk.session, {"do": "score", "turn": 0, "arc": 0, "value": "0.2"})
    talk.come_back()
    assert session.snapshot() == start
    assert talk.stage.question.turns[0].cnet.best_path() == ["indian", "food"]


def test_a_dialog_opened_in_the_inspector_stays_on_stage(talk):
    handle(talk.session, {"do": "ask", "value": "thai food"})
    talk.leave_for(talk.stage.question)
    talk.session.show(LUNCH)
    talk.come_back()
    assert talk.session.dialog == LUNCH


@pytest.mark.parametrize("typed", ["", "   ", "(thai 0.6 | food", "x" * 30_000])
def test_an_empty_or_refused_question_keeps_the_last_one(talk, typed):
    handle(talk.session, {"do": "ask", "value": "thai food"})
    asked = talk.stage.question
    handle(talk.session, {"do": "ask", "value": typed})
    assert talk.stage.question == asked
    assert bool(talk.session.message) == bool(typed.strip())


def test_speech_becomes_the_question_and_noise_a_message(talk, pocketsphinx):
    hear(talk, (SPEECH_FOLDER / "lunch-1.wav").read_bytes())
    asked = talk.stage.question
    assert "restaurant" in asked.turns[0].cnet.best_path()
    hear(talk, b"not a recording")
    assert talk.session.message
    assert (talk.stage.question, talk.session.dialog.id) == (asked, TALK_DIALOG)
