import re
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demo.workspace.commands import handle
from demo.workspace.commands.table import TABLE
from demo.workspace.mirror import pointing_of
from demo.workspace.session import Page, Session
from tests.demo.conftest import LUNCH
from tracker.figures.selection import Belief, Selection
from tracker.formats import read_bytes, write
from tracker.model import shipped_models


def do(session, name, **fields):
    handle(session, {"do": name, "turn": session.turn, **fields})


def scores(session, step=0):
    return session.dialog.turns[session.turn].cnet.scores()[step]


@pytest.mark.parametrize("typed", ["0.2", ".2", "0,2", "20%", " 20 % ", "2e-1"])
def test_scores_as_people_type_them(session, typed):
    do(session, "score", arc=0, value=typed)
    assert scores(session) == pytest.approx({"thai": 0.2, "italian": 0.6, "<eps>": 0.2})


def test_a_drag_to_one_and_back_loses_nothing_and_is_one_undo(session):
    for value in ("0.8", "1", "0.2"):
        do(session, "score", arc=0, value=value, gesture="drag")
    assert scores(session) == pytest.approx({"thai": 0.2, "italian": 0.6, "<eps>": 0.2})
    do(session, "undo")
    assert session.dialog == LUNCH


def test_the_rivals_come_back_in_proportion_after_a_drag_that_ended_at_one(session):
    for value in ("0.95", "1", "0.2"):
        do(session, "score", arc=0, value=value, gesture=value)
    assert scores(session) == pytest.approx({"thai": 0.2, "italian": 0.6, "<eps>": 0.2})


def test_a_drag_that_the_browser_took_for_scrolling_is_no_edit(session):
    for value in ("0.7", None):
        do(session, "score", empty_step=0, value=value, gesture="drag")
    assert session.dialog == LUNCH
    assert not session.history.past


def test_a_drag_that_ends_where_it_began_is_no_edit(session):
    for value in ("1", "0.6"):
        do(session, "score", arc=0, value=value, gesture="drag")
    assert not session.is_edited
    assert not session.history.past


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("score", {"arc": 0, "value": "high"}, "'high' is not a score"),
        ("score", {"arc": 0, "value": "60"}, "from 0 to 1"),
        ("score", {"arc": 42, "value": "0.5"}, "no longer in the cnet"),
        ("score", {"arc": 0, "value": "0.5", "turn": 5}, "no longer in the dialog"),
        ("score", {"empty_step": 5, "value": "0.5"}, "no longer in the cnet"),
    ],
)
def test_a_refused_command_says_why_and_changes_nothing(session, name, fields, cause):
    before = session.snapshot()
    do(session, name, **fields)
    assert cause in session.message
    assert session.snapshot() == before
    do(session, "dismiss")
    assert not session.message


def test_selecting(session):
    do(session, "select", index=0, arc=1)
    assert session.selection == Selection(0, 1)
    do(session, "explain", slot="food", value="thai")
    assert session.explained == Belief("food", "thai")
    do(session, "explain", slot="food", value="thai")
    assert session.explained is None


SMALL = st.integers(0, 3)
TYPED = st.sampled_from(["", "0", "1", "0.5", "thai", "²", "nan"])
NAMES = ("score", "remove_hypothesis", "unit", "undo", "redo", "reset", "show_turn", "select")
COMMANDS = st.fixed_dictionaries(
    {
        "do": st.sampled_from(NAMES),
        "turn": st.integers(0, 2),
        "index": SMALL,
        "arc": SMALL,
        "merged": st.lists(SMALL, max_size=2),
        "empty_step": st.none() | SMALL,
        "value": TYPED,
        "part": st.sampled_from(["user", "system"]),
        "gesture": st.sampled_from([None, "drag"]),
    }
)


@given(st.sampled_from(list(shipped_models())), st.lists(COMMANDS, min_size=15, max_size=30))
def test_any_run_of_commands_leaves_a_dialog_that_draws_and_saves(model, commands):
    session = Session(LUNCH, model)
    for command in commands:
        handle(session, command)
        assert pointing_of(session).place.turn < len(session.trace.turns)
    (saved,) = read_bytes(write([session.dialog]).encode(), "saved.json").dialogs
    assert [turn.cnet.best_path() for turn in saved.turns] == [
        turn.cnet.best_path() for turn in session.dialog.turns
    ]


def test_every_command_that_the_code_draws_is_in_the_table():
    for page in Page:
        import_module(f"demo.screens.{page.lower()}.page")
    root = Path(__file__).parents[3]
    paths = [*(root / "demo").rglob("*.py"), *(root / "tracker" / "figures").glob("*.py")]
    drawn = {name for path in paths for name in re.findall(r"""\bdo=["'](\w+)""", path.read_text("utf-8"))}
    assert {"score", "select", "move_slide"} <= drawn <= set(TABLE)


@pytest.mark.parametrize("command", [{"do": "no_such"}, {"do": "select", "index": "first"}, {"do": "score"}])
def test_a_command_that_does_not_fit_the_table_is_refused(session, command):
    handle(session, command)
    assert "does not understand" in session.message
