import re
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demo.pages.inspect.page import regions
from demo.workspace.commands import handle
from demo.workspace.commands.table import TABLE
from demo.workspace.session import Page, Session
from tests.demo.conftest import LUNCH
from tracker.dialog import Cnet, Dialog, Turn
from tracker.dialog.acts import format_acts
from tracker.figures.selection import Belief, Selection
from tracker.formats import read_bytes, write
from tracker.model import shipped_models


def do(session, name, **fields):
    """As the browser does: every command is followed by a drawing."""
    handle(session, {"do": name, "turn": session.turn, **fields})
    return regions(session)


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


def test_a_drag_that_ends_where_it_began_is_no_edit(session):
    for value in ("1", "0.6"):
        do(session, "score", arc=0, value=value, gesture="drag")
    assert not session.is_edited
    assert not session.history.past


def test_a_turn_can_be_built_from_nothing_and_taken_apart(session):
    assert "Nothing heard" in do(session, "add_turn")["cell"]
    do(session, "acts", value="request(area)")
    assert "never sees this step" in do(session, "add_step", index=0)["cell"]
    do(session, "word", arc=0, value="north")
    do(session, "add_word", index=0, value="south")
    assert scores(session) == pytest.approx({"north": 0.7, "south": 0.3})
    assert format_acts(session.dialog.turns[2].acts) == "request(area)"
    do(session, "remove_word", arc=0)
    assert session.turn_trace.beliefs.top("area") == "south"
    assert "Nothing heard" in do(session, "remove_step", index=0)["cell"]
    do(session, "remove_turn")
    assert session.dialog == LUNCH


def test_typing_an_utterance_replaces_the_cnet_and_keeps_the_acts(session):
    do(session, "utterance", value="some (korean .7 | indian .3)")
    assert scores(session, 1) == {"korean": 0.7, "indian": 0.3}
    assert session.dialog.turns[1].acts == LUNCH.turns[1].acts


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("score", {"arc": 0, "value": "high"}, "'high' is not a score"),
        ("score", {"arc": 0, "value": "60"}, "from 0 to 1"),
        ("score", {"arc": 42, "value": "0.5"}, "no longer in the cnet"),
        ("word", {"arc": 0, "value": "italian"}, "already has"),
        ("acts", {"value": "request food"}, "not a system act"),
        ("utterance", {"value": "(thai 0.6 | italian"}, "("),
        ("remove_step", {"index": 5}, "no longer in the cnet"),
        ("remove_turn", {"turn": 5}, "no longer in the dialog"),
        ("unit", {"value": "0"}, "numbered from 1"),
    ],
)
def test_a_refused_command_says_why_and_changes_nothing(session, name, fields, cause):
    before = session.snapshot()
    assert 'role="alert"' in do(session, name, **fields)["message"]
    assert cause in session.message
    assert session.snapshot() == before
    assert "message" not in do(session, "dismiss")


def test_selecting(session):
    do(session, "select", index=0, arc=1)
    assert session.selection == Selection(0, 1)
    assert "food:" in do(session, "select", index=1, part="system")["cell"]
    do(session, "explain", slot="food", value="thai")
    assert session.explained == Belief("food", "thai")
    do(session, "explain", slot="food", value="thai")
    assert session.explained is None


def test_a_selected_unit_shows_its_traced_values(session):
    cell = do(session, "unit", value="7")["cell"]
    gates = next(iter(session.turn_trace.steps[2].passes[0].activations.values()))
    assert all(f"<output>{value:.2f}</output>" in cell for value in gates[:, 6])


def test_pruned_words_stay_editable(session):
    drawn = do(session, "threshold", value="12")
    assert session.cleaning.threshold == 0.3
    assert drawn["cell"].count("below the pruning threshold") == 1
    assert drawn["stage"].count('class="arc ghost') == 1


def test_the_notes_say_what_the_model_does_with_the_scores(session):
    assert "ignores scores" not in regions(session)["verdict"]
    session.use_model("cnet-gru-average")
    assert "ignores scores" in regions(session)["verdict"]
    verdict = do(session, "utterance", value="(zzyzx 0.1)")["verdict"]
    assert "sum to less than 1" in verdict
    assert "Unknown to the model: 1 of" in verdict


def test_a_long_turn_costs_one_page_and_every_step_can_be_reached(session):
    step = {f"w{index}": 1 / 42 for index in range(42)}
    session.show(Dialog("long", (Turn(Cnet.from_scores([step, *[{"thai": 0.5, "the": 0.5}] * 691])),)))
    assert do(session, "select", index=0)["cell"].count('type="range"') == 42
    stage = do(session, "show_step", value="680")["stage"]
    assert 'aria-label="step 692"' in stage
    assert stage.count('class="step') == 12


SMALL = st.integers(0, 3)
TYPED = st.sampled_from(
    ["", "0", "1", "0.5", "thai", "ε", "uh", "(a .5 | b 0)", "request(area)", "<b>", "²", "nan"]
)
EDITS = ("score", "word", "add_word", "remove_word", "add_step", "remove_step", "utterance", "acts", "unit")
PLAIN = ("add_turn", "remove_turn", "undo", "redo", "reset", "show_turn", "select")
COMMANDS = st.one_of(
    st.fixed_dictionaries(
        {
            "do": st.sampled_from(EDITS + PLAIN),
            "turn": st.integers(0, 2),
            "index": SMALL,
            "arc": SMALL,
            "value": TYPED,
            "part": st.sampled_from(["user", "system"]),
            "gesture": st.sampled_from([None, "drag"]),
        }
    ),
    st.fixed_dictionaries(
        {"do": st.sampled_from(["threshold", "member", "cell", "show_step"]), "value": SMALL}
    ),
    st.sampled_from([{"do": "direction", "value": "backward"}, {"do": "enlarge", "quantity": "STATE"}]),
)


@given(st.sampled_from(list(shipped_models())), st.lists(COMMANDS, min_size=15, max_size=30))
def test_any_run_of_commands_leaves_a_dialog_that_draws_and_saves(model, commands):
    session = Session(LUNCH, model)
    for command in commands:
        handle(session, command)
        regions(session)
    (saved,) = read_bytes(write([session.dialog]).encode(), "saved.json").dialogs
    assert [turn.cnet.best_path() for turn in saved.turns] == [
        turn.cnet.best_path() for turn in session.dialog.turns
    ]


def test_every_command_that_the_code_draws_is_in_the_table():
    for page in Page:
        import_module(f"demo.pages.{page.lower()}.page")
    root = Path(__file__).parents[3]
    paths = [*(root / "demo").rglob("*.py"), *(root / "tracker" / "figures").glob("*.py")]
    drawn = {name for path in paths for name in re.findall(r"""\bdo=["'](\w+)""", path.read_text("utf-8"))}
    assert {"score", "select", "move_slide"} <= drawn <= set(TABLE)


@pytest.mark.parametrize("command", [{"do": "no_such"}, {"do": "select", "index": "first"}, {"do": "score"}])
def test_a_command_that_does_not_fit_the_table_is_refused(session, command):
    handle(session, command)
    assert "does not understand" in session.message
