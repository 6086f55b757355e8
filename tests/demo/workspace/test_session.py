import gc
import weakref

import msgspec
import pytest
from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.history import UNDO_LIMIT
from demo.workspace.session import Session
from demo.workspace.view import View
from tests.demo.conftest import LUNCH
from tracker.dialog import Cnet, Turn, edits
from tracker.figures.selection import Belief, Selection
from tracker.trace import Part


def rescore(session, score):
    cnet = edits.set_score(session.dialog.turns[1].cnet, 0, score)
    session.edit(edits.with_cnet(session.dialog, 1, cnet))


def test_undo_redo_and_reset(session):
    rescore(session, 0.2)
    edited = session.dialog
    session.undo()
    assert session.dialog == LUNCH
    session.redo()
    assert session.dialog == edited
    session.reset()
    assert not session.is_edited
    session.undo()
    assert session.dialog == edited


def test_a_new_edit_ends_redo(session):
    rescore(session, 0.2)
    session.undo()
    rescore(session, 0.4)
    session.redo()
    assert session.dialog.turns[1].cnet.scores()[0]["thai"] == 0.4


def test_undo_goes_to_the_turn_that_it_changes(session):
    rescore(session, 0.2)
    session.go_to(0)
    session.undo()
    assert session.turn == 1


def test_turns_remember_where_they_came_from(session):
    session.add_turn(Turn(Cnet.from_text("hello")))
    assert (session.turn, session.origin) == (2, None)
    session.reset()
    assert session.history.current.origins == (0, 1)


def test_edits_survive_a_change_of_turn_model_and_dialog(session):
    rescore(session, 0.2)
    edited = session.dialog
    session.go_to(0)
    session.use_model("1best-gru")
    assert session.trace.cleaning.best_path_only
    session.use_model("cnet-gru")
    assert not session.trace.cleaning.best_path_only
    session.show(resources.examples()[0])
    session.show(LUNCH)
    assert session.dialog == edited


def test_the_trace_follows_edits_and_the_baseline_does_not(session):
    rescore(session, 0.05)
    assert session.turn_trace.beliefs.top("food") == "italian"
    assert session.baseline.turns[1].beliefs.top("food") == "thai"
    session.cleaning = replace(session.cleaning, threshold=0.35)
    assert [each.word for each in session.baseline.turns[1].steps[-2].hypotheses] == ["thai"]


def test_history_and_traces_are_bounded(session):
    traces = []
    for count in range(UNDO_LIMIT + 20):
        rescore(session, count / 1000)
        if count % 20 == 0:
            traces.append(weakref.ref(session.trace))
    gc.collect()
    assert len(session.history.past) == UNDO_LIMIT
    assert sum(trace() is not None for trace in traces) <= 2


def test_a_snapshot_survives_serialising(session):
    rescore(session, 0.2)
    session.add_turn(Turn(Cnet.from_text("north")))
    session.use_model("cnet-gru-average")
    session.go_to(1, Selection(0, 1))
    session.explained = Belief("food", "thai")
    other = Session(resources.examples()[0], "cnet-gru")
    other.restore(msgspec.json.decode(msgspec.json.encode(session.snapshot()), type=View))
    assert other.snapshot() == session.snapshot()


@pytest.mark.parametrize("selection", [Selection(9), Selection(-1), Selection(2, part=Part.SYSTEM)])
def test_a_selection_that_is_gone_falls_back_to_the_doubtful_value(session, selection):
    session.go_to(1, selection)
    assert session.selection == Selection(0, 0)
