import pytest

from tests.corpora.dstc2 import miniature
from tracker import InputError
from tracker.corpora.dstc2 import corpus as corpus_module
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.inputs import Input
from tracker.corpora.scoring import Counted

LAYOUTS = {
    "archives": miniature.archives(),
    "archives with ./": miniature.archives("./"),
    "unpacked": miniature.files("train", "dev", "test"),
    "unpacked apart": {
        **{f"traindev/{name}": data for name, data in miniature.files("train", "dev").items()},
        **{f"test/{name}": data for name, data in miniature.files("test").items()},
    },
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CNET_TRACKER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_corpus(layout, tmp_path):
    corpus = Corpus(miniature.write(tmp_path / "corpus", LAYOUTS[layout]))
    assert [corpus.ids(split) for split in corpus.splits] == [["call-train"], ["call-dev"], ["call-test"]]
    assert corpus.ontology.goals["food"] == ("none", "dontcare", "thai", "greek")
    turn = corpus.dialog("call-test").turns[2]
    assert turn.cnet.scores() == [{"phone": pytest.approx(0.75), "<eps>": pytest.approx(0.25)}]
    assert (turn.goals, turn.requests, turn.transcript) == ((("food", "dontcare"),), ("phone",), "said")


def test_schedule_2_follows_mentions_and_pending_requests(tmp_path):
    (schedule,) = Corpus(miniature.write(tmp_path, miniature.archives())).schedules("dev")
    food = ("food",)
    assert schedule == (Counted((), ()), Counted(food, ()), Counted(food, ("phone",)), Counted(food, ()))


@pytest.mark.parametrize(
    ("input", "best_path"),
    [
        (Input.NBEST, "any please"),
        (Input.FUSED, "any please"),
        (Input.CNET, "any"),
        (Input.TRANSCRIPT, "said"),
    ],
)
def test_each_input(input, best_path, tmp_path):
    (dialog,) = Corpus(miniature.write(tmp_path, miniature.archives())).dialogs("dev", input)
    assert dialog.turns[1].cnet.best_path() == best_path.split()
    assert dialog.turns[1].goals == (("food", "dontcare"),)


def test_the_cache_spares_parsing_and_a_damaged_one_is_rebuilt(tmp_path, cache, monkeypatch):
    folder = miniature.write(tmp_path / "corpus", miniature.archives())
    expected = Corpus(folder).dialogs("dev")
    with monkeypatch.context() as patch:
        patch.delattr(corpus_module, "parse_splits")
        assert Corpus(folder).dialogs("dev") == expected
    for damage in (
        lambda data: data[:50],
        lambda data: data.replace(b"phone", b"phona", 1),
        lambda _: b"",
    ):
        for path in cache.iterdir():
            path.write_bytes(damage(path.read_bytes()))
        assert Corpus(folder).dialogs("dev") == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (miniature.archive(miniature.files("test"))[:200], "damaged or cut off"),
        (b"<html>Not found</html>", "damaged or cut off"),
        (miniature.archive({}), "no list of calls"),
        (miniature.archive({"scripts/config/dstc2_test.flist": b"day/lost"}), "call lost has no log.json"),
        (miniature.archive({"data/day/odd/log.json": b"{}"}), "data/day/odd/log.json: .*session-id"),
    ],
    ids=range(5),
)
def test_a_bad_archive_is_refused(data, cause, tmp_path):
    with pytest.raises(InputError, match=f"dstc2_test.tar.gz: .*{cause}"):
        Corpus(miniature.write(tmp_path, {"dstc2_test.tar.gz": data})).ids("test")


def test_a_folder_without_the_corpus_says_how_to_get_it(tmp_path):
    with pytest.raises(InputError, match="cnet-tracker download"):
        Corpus(tmp_path)
