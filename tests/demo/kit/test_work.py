import gc
import weakref

from demo.kit import sources, work
from demo.workspace.contenders import contender
from tests.demo.conftest import LUNCH
from tracker.analysis import Collection


def test_results_are_kept_up_to_a_bound_and_the_least_used_goes_first():
    collection, computed = Collection.of([LUNCH]), []

    def job(key):
        return work.Job(
            collection, "survey", key, "Working…", lambda on_progress: computed.append(key) or [key]
        )

    most = work.MOST_KEPT["survey"]
    for key in (*range(most), 0, most):
        assert job(key).finish() == [key]
    assert computed == list(range(most + 1))
    assert [key for key in range(most + 1) if job(key).result is None] == [1]


def test_a_files_results_go_when_another_file_is_opened(session):
    session.open([LUNCH, LUNCH], "first.json")
    assert sources.chosen_name(session) == "Your file: first.json"
    result = weakref.ref(work.surveying(contender(session, "cnet-gru"), sources.chosen(session)).finish())
    assert result() is not None
    session.open([LUNCH], "second.json")
    assert sources.names(session)[-1] == "Your file: second.json" != sources.chosen_name(session)
    gc.collect()
    assert result() is None
