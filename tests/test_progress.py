import pytest

from tests.model.models import model_named
from tracker import explain, find_flip, parse
from tracker.cli.common import progress_bar
from tracker.progress import reporting, watched, watching

DIALOG = parse("user: (thai .6 | italian .4) food\nuser: north")


def test_inner_loops_are_parts_of_the_outer_one_and_never_run_it_backwards(heard):
    for _ in watched("ab", "Outer"):
        list(watched("cd", "Inner"))
        list(watched("e", "Another"))
    assert heard == [("Outer", fraction) for fraction in (0, 0, 0.25, 0.25, 0.5, 0.5, 0.75, 0.75, 1)]


def test_quick_work_says_nothing():
    with watching(lambda *_: pytest.fail("it reported")):
        assert list(watched("ab", "Quick")) == ["a", "b"]


def test_an_explanation_and_a_search_say_what_they_are_doing(heard):
    explain(model_named("cnet-gru"), DIALOG, "food")
    find_flip(model_named("cnet-gru"), DIALOG, "food", "italian")
    assert {"Tracking", "Removing each hypothesis", "Searching for a flip"} <= dict(heard).keys()


def test_a_watcher_stops_the_work_by_raising(impatient):
    def stop(description, fraction):
        raise KeyboardInterrupt

    model = model_named("gru")
    with pytest.raises(KeyboardInterrupt), watching(stop):
        model.trace(DIALOG)
    assert len(model.trace(DIALOG).turns) == 2


def test_work_that_fails_takes_its_bar_away(heard):
    with pytest.raises(ValueError), reporting("Reading", 200) as reach:
        reach(50)
        raise ValueError
    assert heard == [("Reading", 0.25), ("Reading", 1)]


def test_a_command_off_a_terminal_says_once_what_it_is_doing(impatient, capsys):
    with progress_bar():
        list(watched("abc", "Reading"))
        list(watched("abc", "Tracking"))
    assert capsys.readouterr() == ("", "Reading…\nTracking…\n")
