import pytest

from tests.model.models import model_named
from tracker import explain, find_flip, parse, progress
from tracker.progress import watched, watching

DIALOG = parse("user: (thai .6 | italian .4) food\nuser: north")


@pytest.fixture
def heard(monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_REPORTS", 0)
    reports = []
    with watching(lambda *report: reports.append(report), after_seconds=0):
        yield reports


def test_inner_loops_are_parts_of_the_outer_one_and_never_run_it_backwards(heard):
    for _ in watched("ab", "Outer"):
        list(watched("cd", "Inner"))
        list(watched("e", "Another"))
    assert heard == [("Outer", fraction) for fraction in (0, 0, 0.25, 0.25, 0.5, 0.5, 0.75, 0.75)]


def test_quick_work_says_nothing():
    with watching(lambda *_: pytest.fail("it reported"), after_seconds=60):
        assert list(watched("ab", "Quick")) == ["a", "b"]


def test_an_explanation_and_a_search_say_what_they_are_doing(heard):
    explain(model_named("cnet-gru"), DIALOG, "food")
    find_flip(model_named("cnet-gru"), DIALOG, "food", "italian")
    assert {"Tracking", "Removing each hypothesis", "Searching for a flip"} <= dict(heard).keys()


def test_a_watcher_stops_the_work_by_raising():
    def stop(description, fraction):
        raise KeyboardInterrupt

    model = model_named("gru")
    with pytest.raises(KeyboardInterrupt), watching(stop, after_seconds=0):
        model.trace(DIALOG)
    assert len(model.trace(DIALOG).turns) == 2
