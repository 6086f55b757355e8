import gc
import weakref

from demo.kit import sources, work
from demo.workspace.contenders import contender
from demo.workspace.session import File, Page
from tests.demo.conftest import LUNCH
from tracker.analysis import Collection


def test_results_are_kept_up_to_a_bound_and_the_least_used_goes_first():
    collection, computed = Collection.of([LUNCH]), []

    def job(key):
        return work.Job(collection, "survey", key, "Working", lambda: computed.append(key) or [key])

    most = work.MOST_KEPT["survey"]
    for key in (*range(most), 0, most):
        assert job(key).finish() == [key]
    assert computed == list(range(most + 1))
    assert [key for key in range(most + 1) if job(key).result is None] == [1]


def test_a_files_results_go_when_another_file_is_studied(session):
    session.open(File("first.json", [LUNCH, LUNCH]))
    assert sources.chosen_name(session) == "Your file: first.json"
    result = weakref.ref(work.surveying(contender(session, "cnet-gru"), sources.chosen(session)).finish())
    assert result() is not None
    session.open(File("second.json", [LUNCH] * 3))
    assert sources.chosen(session).name == "Your file: second.json"
    assert "Your file: first.json" in sources.names(session)
    gc.collect()
    assert result() is None


def test_a_file_of_one_dialog_is_chosen_only_on_the_corpus_page(session):
    session.open(File("one.json", [LUNCH]))
    assert sources.names(session)[-1] == "Your file: one.json" != sources.chosen_name(session)
    session.page = Page.CORPUS
    assert sources.chosen_name(session) == "Your file: one.json"
    sources.choose(session, sources.EXAMPLES)
    assert sources.chosen_name(session) == sources.EXAMPLES
