"""What the inspector tells Python, and when Python has news for it."""

import json

import pytest

import tracker
from demo.workspace.commands import handle
from demo.workspace.mirror import mirror_of, pointing_of
from tests.demo.conftest import LUNCH, retype
from tracker.figures.selection import Selection
from tracker.live.dialogs import dialog_data


def changes(text):
    """The second turn, typed anew."""
    [turn] = json.loads(json.dumps(dialog_data(tracker.parse(text))))["turns"]
    return {"id": LUNCH.id, "source": "", "turns": [0, turn | {"origin": 1}]}


def tell(session, name, subject=None, **fields):
    handle(session, {"do": name, "view": "test", "subject": subject or session.history.name, **fields})


def names(session):
    mirror = mirror_of(session, "test")
    return mirror.versions.name_for(session.history.state), mirror.pointing.name_for(pointing_of(session))


def test_an_edit_that_arrives_twice_is_one_edit(session):
    for _ in range(2):
        tell(session, "edited", changes=changes("korean food"))
    assert (session.turn_trace.beliefs.top("food"), len(session.history.past)) == ("korean", 1)


def test_an_undo_in_the_browser_is_an_undo_here(session):
    tell(session, "edited", changes=changes("korean food"))
    tell(session, "edited", changes={"id": LUNCH.id, "source": "", "turns": [0, 1]}, travelled="undo")
    assert (session.dialog, len(session.history.past), len(session.history.future)) == (LUNCH, 0, 1)


def test_only_what_changes_here_is_news(session):
    before = names(session)
    tell(session, "edited", changes=changes("(korean .6 | thai .4) food"))
    tell(session, "pointed", changes={"place": {"turn": 1, "index": 0, "arc": 1}, "unit": 6})
    assert (session.selection, session.unit, names(session)) == (Selection(0, 1), 6, before)
    retype(session, "french food")
    session.go_to(0)
    assert not set(names(session)) & set(before)


def test_an_edit_that_arrives_after_another_dialog_was_picked_goes_to_its_own(session):
    subject = session.history.name
    mirror_of(session, "test").served.append(session.history)
    session.show(other := tracker.parse("hello"))
    tell(session, "edited", subject, changes=changes("korean food"))
    assert session.dialog == other
    assert session.edited(LUNCH).turns[1].cnet.scores()[0] == {"korean": 1}


@pytest.mark.parametrize(
    ("turns", "cause"),
    [([0, 0], "another dialog"), ([7], "another dialog"), ([], "another"), ([{}], "damaged")],
)
def test_a_refused_edit_changes_nothing_and_the_browser_is_put_right(session, turns, cause):
    before = names(session)
    tell(session, "edited", changes={"id": "", "source": "", "turns": turns})
    assert cause in session.message
    assert session.dialog == LUNCH
    assert names(session)[0] != before[0]
