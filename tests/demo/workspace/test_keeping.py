"""The workspace that a tab keeps, and the files and names in it."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from demo.workspace.commands import handle
from demo.workspace.history import History
from demo.workspace.keeping import KEPT_UNDOS, WorkspaceWriter
from demo.workspace.resources import examples
from demo.workspace.resuming import resume
from demo.workspace.session import REMEMBERED_FILES, Session
from demo.workspace.talk import Place, talk_of
from tests.demo.conftest import LUNCH
from tests.demo.workspace.views import VERSION_1, VERSION_2, noisy_dialog
from tests.made_up import coffee_dialogs, tiny_model
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.formats import read_bytes, write
from tracker.model.files import model_from_bytes, model_to_bytes

FIXTURE = Path(__file__).with_name("workspace1.json")
CALLS = tuple(replace(LUNCH, id=f"call {number}") for number in range(3))


def fresh():
    return Session(examples()[0], "cnet-gru")


def reloaded(session, writer=None):
    kept, other = (writer or WorkspaceWriter()).write(session), fresh()
    assert resume(other, kept.index, kept.parts) == ""
    return other


def rescore(session, value):
    handle(session, {"do": "score", "turn": 1, "arc": 0, "value": str(value)})
    assert not session.message


def test_a_version_1_workspace_opens_whole():
    """Never change the fixture."""
    session, kept = fresh(), json.loads(FIXTURE.read_text())
    assert resume(session, kept["index"], kept["parts"]) == ""
    assert session.snapshot() == VERSION_2
    assert session.files == [("calls.json", CALLS)] == [session.file]
    assert session.edited(CALLS[1]).turns[1].cnet.scores()[0]["thai"] == 0.2
    assert list(session.own_model.ontology.goals) == ["size"]
    talk = talk_of(session)
    assert (talk.stage.place, talk.stage.unit, talk.stage.question) == ((4, 1), 3, CALLS[2])
    assert (talk.loan.subject, talk.loan.dialog, talk.loan.turn) == (VERSION_1.original, CALLS[0], 1)
    session.undo()
    assert session.dialog == VERSION_1.original


def test_a_reset_can_be_undone_after_leaving_the_dialog_and_reloading(session):
    session.open(CALLS, "calls.json")
    rescore(session, 0.2)
    edited = session.dialog
    session.reset()
    session.show(CALLS[1])
    rescore(session, 0.3)
    again = reloaded(reloaded(session))
    again.show(CALLS[0])
    again.undo()
    assert again.dialog == edited


def test_files_edits_the_model_and_the_talk_come_back(session):
    session.open(CALLS, "calls.json", turn=1)
    rescore(session, 0.2)
    session.open(coffee_dialogs(2), "coffee.json")
    session.use_own_model(model_from_bytes(model_to_bytes(tiny_model()), "mine"))
    talk_of(session).stage.place = Place(7)
    talk_of(session).leave_for(examples()[1])
    other = reloaded(session)
    assert other.snapshot() == session.snapshot()
    assert [(name, list(each)) for name, each in other.files] == [
        (name, list(each)) for name, each in session.files
    ]
    assert other.edited(CALLS[0]) == session.edited(CALLS[0]) != CALLS[0]
    assert other.turn_trace.beliefs == session.turn_trace.beliefs
    assert (talk_of(other).stage, talk_of(other).loan) == (talk_of(session).stage, talk_of(session).loan)


def test_the_latest_edits_can_still_be_undone_and_redone(session):
    for count in range(KEPT_UNDOS + 5):
        rescore(session, count / 100)
    session.undo()
    other = reloaded(session)
    for step in ["redo", *["undo"] * (KEPT_UNDOS + 1)]:
        for each in (session, other):
            handle(each, {"do": step})
        assert other.dialog == session.dialog


def test_an_edit_writes_only_small_parts(session):
    session.open([noisy_dialog(30)], "long.json", turn=1)
    writer = WorkspaceWriter()
    rescore(session, 0.2)
    before = writer.write(session).parts
    rescore(session, 0.3)
    new = [text for name, text in writer.write(session).parts.items() if name not in before]
    assert 0 < 5 * sum(map(len, new)) < sum(map(len, before.values()))


def test_a_file_too_large_is_named_and_its_edited_dialog_is_kept(session):
    session.open([LUNCH, noisy_dialog(40)], "large.json", turn=1)
    rescore(session, 0.2)
    writer = WorkspaceWriter()
    writer.room = 5000
    kept = writer.write(session)
    assert kept.left_out == ["the file 'large.json'"]
    assert sum(map(len, kept.parts.values())) <= 5000
    assert reloaded(session, writer).dialog == session.dialog


def test_any_one_damaged_part_is_reported_and_spares_the_others(session):
    session.open(CALLS, "calls.json", turn=1)
    rescore(session, 0.2)
    kept = WorkspaceWriter().write(session)
    for name, text in kept.parts.items():
        for parts in (
            kept.parts | {name: text[:-9]},
            {key: each for key, each in kept.parts.items() if key != name},
        ):
            other = fresh()
            assert "cannot be opened" in resume(other, kept.index, parts)
            assert other.files or other.dialog == session.dialog


@pytest.mark.parametrize(
    ("index", "cause"), [("2.abc", "newer release"), ("1.abc", "damaged"), ("", "damaged")]
)
def test_a_bad_index_changes_nothing(session, index, cause):
    before = session.snapshot()
    assert cause in resume(session, index, {})
    assert session.snapshot() == before


def test_a_shared_server_refuses_a_costly_dialog_from_a_file_or_a_tab():
    costly, shared = Dialog("costly", LUNCH.turns * 1000), Session(LUNCH, "cnet-gru", is_shared=True)
    with pytest.raises(InputError, match="too large for a shared server"):
        shared.open([costly], "costly.json")
    private = fresh()
    private.history = History(costly)
    kept = WorkspaceWriter().write(private)
    assert "too large for a shared server" in resume(shared, kept.index, kept.parts)
    assert (shared.dialog, shared.files) == (LUNCH, [])


def test_the_oldest_file_leaves_a_full_picker_with_a_notice(session):
    for number in range(REMEMBERED_FILES + 1):
        assert not session.message
        session.open([replace(LUNCH, id=str(number))], f"{number}.json")
    assert "'0.json' has left" in session.message


def test_a_new_dialog_is_saved_under_its_own_name(session):
    session.new_dialog()
    handle(session, {"do": "utterance", "turn": 0, "value": "thai food"})
    session.describe(" Friday\tlunch ", "Mine.")
    [saved] = read_bytes(write([session.dialog]).encode(), "saved.json").dialogs
    assert (saved.id, saved.source) == ("Friday lunch", "Mine.")
    session.new_dialog()
    assert (session.dialog.id, session.dialog.turns[0].cnet.steps) == ("My dialog 2", ())


def test_an_examples_advice_goes_with_its_words():
    session = fresh()
    rescore(session, 0.2)
    assert session.dialog.source == session.original.source
    handle(session, {"do": "utterance", "turn": 1, "value": "korean food"})
    assert session.dialog.source == f"Edited from the example “{session.original.id}”."
    session.undo()
    assert session.dialog.source == session.original.source


def test_the_missing_mass_can_be_dragged_to_both_ends_and_back(session):
    handle(session, {"do": "utterance", "turn": 1, "value": "(thai 0.3 | tie 0.1)"})
    for value in ("1", "0", "0.2"):
        handle(session, {"do": "missing_mass", "turn": 1, "index": 0, "value": value, "gesture": "drag"})
    assert session.dialog.turns[1].cnet.scores() == [pytest.approx({"thai": 0.6, "tie": 0.2})]
