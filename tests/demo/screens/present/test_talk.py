"""Moving through a talk, leaving it, and resetting it."""

import pytest

from demo.screens.present.focus import focus_of
from demo.screens.present.frame import drawn, regions
from demo.workspace.commands import handle
from demo.workspace.opening import upload
from demo.workspace.resources import start_model
from demo.workspace.talk import TALK_DIALOG, Stage
from tests.demo.conftest import LUNCH, retype
from tracker import Hold
from tracker.dialog import Cnet, edits

OWN = b"""# Words
<!-- A secret note. -->
---
# My title
My *lead*.
```scene contest
user: (tie .55 | thai .45) food
model: cnet-lstm
```
My finding.
---
```scene contest
```
"""


def test_moving_visits_every_slide_and_stops_at_the_ends(talk):
    handle(talk.session, {"do": "move_slide", "value": -1})
    visited = []
    for _ in range(17):
        visited.append(talk.written.place)
        handle(talk.session, {"do": "move_slide", "value": 1})
    assert " ".join(visited) == "0 1 2 3 4 5 5.3 5.2 6 7 8 9 9.3 9.2 9.4 10 10"


@pytest.mark.parametrize(
    ("name", "scene"),
    [
        ("1", "pipeline"),
        ("5.2", "step"),
        ("5.3", "writes"),
        ("9.2", "limits"),
        ("10", "conversation"),
        ("x", None),
    ],
)
def test_the_released_addresses_name_the_same_scenes(talk, name, scene):
    talk.go_to(name)
    assert talk.written.scene == scene


def test_a_slides_own_dialog_model_and_words_are_on_stage_only_while_it_is(talk):
    session, start = talk.session, talk.session.snapshot()
    upload(session, [("own.md", OWN)])
    talk.go_to("2")
    slide, html = drawn(talk)
    assert (session.model_name, session.dialog.turns[0].cnet.best_path()) == ("cnet-lstm", ["tie", "food"])
    assert (
        all(each in html for each in ("My title", "<em>lead</em>", "My finding."))
        and slide.finding not in html
    )
    handle(session, {"do": "score", "turn": 0, "arc": 1, "value": "0.9"})
    talk.go_to("3")
    assert session.snapshot() == start
    talk.go_to("2")
    assert session.dialog.turns[0].cnet.best_path() == ["thai", "food"]
    handle(session, {"do": "reset_talk"})
    talk.go_to("2")
    assert not session.is_edited


def test_notes_leave_the_server_only_for_the_presenters_window(talk):
    upload(talk.session, [("own.md", OWN)])
    before = talk.session.snapshot()
    assert "secret" not in "".join(regions(talk, *drawn(talk)).values())
    handle(talk.session, {"do": "presenting", "value": True})
    shown = regions(talk, *drawn(talk))
    assert [name for name in shown if "secret" in shown[name]] == ["prompter"]
    assert "My title" in shown["prompter"] and talk.session.snapshot() == before


def test_the_inspectors_view_becomes_a_slide(talk):
    session = talk.session
    session.show(LUNCH, 1)
    retype(session, "(korean .3 | thai .7)")
    handle(session, {"do": "select", "index": 0, "arc": 0})
    session.intervene([Hold("update", 1.0, word="thai")])
    beliefs, place = session.turn_trace.beliefs, talk.script.add_view()
    talk.reset()
    talk.go_to(place)
    assert (place, session.turn_trace.beliefs, focus_of(talk).hypothesis.word) == ("11", beliefs, "korean")
    assert "Altered model" in regions(talk, *drawn(talk))["footer"]


def test_editing_makes_a_copy_and_previews_the_slide_under_the_cursor(talk):
    handle(talk.session, {"do": "edit_talk", "text": "# A\n---\n# B\n$x^$", "line": 3})
    assert (talk.written.before.name, talk.script.deck.mistakes[0].line) == ("B", 4)
    assert len(talk.script.talks) == 2 and b"```scene" in talk.script.given.data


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
    ):
        handle(talk.session, {"do": do, "value": value})
    changed = session.snapshot()

    for _ in range(2):
        handle(talk.session, {"do": "reset_talk"})
    assert (session.snapshot(), talk.stage) == (start, Stage("0"))

    handle(talk.session, {"do": "undo_talk_reset"})
    assert (session.snapshot(), talk.stage.place) == (changed, "8")


def test_undoing_the_edits_on_stage_keeps_a_typed_dialog_and_can_itself_be_undone(talk):
    session = talk.session
    session.new_dialog()
    retype(session, "(thai .6 | indian .4) food")
    typed = talk.take_stage().dialog
    assert not talk.is_edited
    handle(session, {"do": "score", "turn": 0, "arc": focus_of(talk).arc.id, "value": "0.9"})
    edited = session.dialog
    for _ in range(2):
        handle(session, {"do": "undo_stage_edits"})
    assert session.original != session.dialog == typed != edited
    handle(session, {"do": "undo_talk_reset"})
    assert session.dialog == edited


def test_undoing_the_edits_on_stage_never_erases_words_typed_since(talk):
    talk.session.new_dialog()
    talk.take_stage()
    talk.session.edit(typed := edits.with_cnet(talk.session.dialog, 0, Cnet.from_text("thai food")))
    handle(talk.session, {"do": "undo_stage_edits"})
    assert talk.session.dialog == typed


def test_the_rooms_call_goes_on_after_other_slides_and_leaves_their_dialog_alone(talk):
    session, start = talk.session, talk.session.snapshot()
    for said in ("thai food", "in the north"):
        talk.go_to("10")
        handle(session, {"do": "say", "value": said})
        call = session.dialog
        talk.go_to("8")
        assert session.snapshot() == start
    assert [turn.cnet.best_path()[-1] for turn in call.turns] == ["food", "north"]
    talk.go_to("10")
    handle(session, {"do": "say", "value": "start again"})
    talk.go_to("8")
    assert session.dialog.id == TALK_DIALOG


def test_a_dialog_opened_in_the_inspector_stays_on_stage(talk):
    talk.go_to("10")
    talk.session.show(LUNCH)
    talk.go_to("8")
    assert talk.session.dialog == LUNCH
