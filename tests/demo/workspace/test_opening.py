import io
from itertools import permutations

import numpy as np
import pytest

from demo.workspace import opening as actions
from demo.workspace.opening import dialog_notes, opening_of
from tests.formats.reading import CASES, FILES
from tracker.formats import ScoreDomain
from tracker.model.files import model_to_bytes

SAUSAGES = ("1.sau", b"utt1 [ 1 0.6 2 0.4 ]\nutt2 [ 3 1 ]\n")
WORDS = ("words.txt", b"<eps> 0\ntie 1\nthai 2\nnorth 3\n")
TEXT = ("text", b"utt1 thai\nutt2 north\n")
NBEST = [
    ("list.txt", b"utt1-1 tie\nutt1-2 thai\n"),
    ("list.score", b"utt1-1 0.6\nutt1-2 0.4\n"),
    ("text", b"utt1 thai\n"),
]
LOG, LABEL = ((name, (FILES / name).read_bytes()) for name in ("log.json", "label.json"))


@pytest.mark.parametrize(
    "files",
    [*permutations([SAUSAGES, WORDS, TEXT]), *permutations(NBEST)],
    ids=lambda files: " ".join(name for name, _ in files),
)
def test_files_that_come_together_belong_together(session, files):
    actions.upload(session, files)
    [turn] = session.dialog.turns
    assert (turn.cnet.scores(), turn.transcript) == ([{"tie": 0.6, "thai": 0.4}], "thai")
    assert not opening_of(session).error


@pytest.mark.parametrize("files", [*permutations([SAUSAGES, WORDS])], ids=["asked for", "waiting"])
def test_a_table_can_come_just_after_or_before_the_file_that_needs_it(session, files):
    for file in files:
        actions.upload(session, [file])
    assert session.dialog.turns[0].cnet.best_path() == ["tie"]
    assert not opening_of(session).desk.waiting


@pytest.mark.parametrize("reference", [TEXT, ("ref.trn", b"thai (utt1)\nnorth (utt2)\n")])
def test_a_later_companion_is_added_on_purpose(session, reference):
    actions.upload(session, [SAUSAGES, WORDS])
    actions.upload(session, [reference])
    actions.upload(session, [("other.txt", b"<eps> 0\nkorean 1\nthai 2\nnorth 3\n")])
    assert (session.dialog.turns[0].transcript, session.dialog.turns[0].cnet.best_path()) == (None, ["tie"])
    actions.attach(session)
    assert (session.dialog.turns[0].transcript, session.dialog.turns[0].cnet.best_path()) == (
        "thai",
        ["korean"],
    )


def test_kaldis_two_files_of_costs(session):
    names = ("kaldi_lm.cost", "kaldi_nbest_ids.txt", "words.txt", "kaldi_ac.cost")
    actions.upload(session, [(name, (CASES / name).read_bytes()) for name in names])
    assert session.dialog.turns[0].cnet.scores()[0]["thai"] == pytest.approx(0.817, abs=1e-3)
    actions.remove(session, opening_of(session).desk.files.options.score_files[1])
    assert session.dialog.turns[0].cnet.scores()[0]["thai"] == pytest.approx(0.936, abs=1e-3)


@pytest.mark.parametrize(
    "vocabulary", [b'{"<pad>": 0, "|": 1, "a": 2}', b"<blk> 0\n| 1\na 2", b"<pad>\n|\na"]
)
def test_frames_take_the_vocabulary_that_comes_with_them(session, vocabulary):
    np.save(frames := io.BytesIO(), np.eye(3)[[2, 0]])
    actions.upload(session, [("tokens", vocabulary), ("a.npy", frames.getvalue())])
    assert session.dialog.turns[0].cnet.best_path() == ["a"]


def test_plain_sentences_beside_a_lattice_are_not_its_transcripts(session):
    actions.upload(session, [("a.plf", b"((('thai',1.0,1),),)"), ("b.txt", b"thai food\nin the north")])
    assert [dialog.id for dialog in session.dialogs] == ["a", "b"]


def test_a_bad_file_leaves_the_work_as_it_was(session):
    actions.upload(session, [SAUSAGES, WORDS])
    session.add_turn(session.dialog.turns[0])
    before = session.snapshot(), session.dialogs
    for bad in [
        ("bad.csv", b"step,word,score\n1,a,nan"),
        ("m.safetensors", b"junk"),
        ("x.gz", b"\x1f\x8b"),
    ]:
        opening_of(session).give_up()
        actions.upload(session, [bad])
        assert opening_of(session).error.startswith(f"{bad[0]}: ")
        assert (session.snapshot(), session.dialogs) == before


def test_a_companion_of_one_file_is_not_forced_on_the_next(session):
    actions.upload(session, [LABEL])
    actions.upload(session, [SAUSAGES, WORDS])
    assert session.dialog.id == "utt1"
    actions.upload(session, [("2.sau", b"other [ 1 1 ]")])
    assert "needs its words.txt" in opening_of(session).error


def test_several_files_open_together_and_join(session):
    actions.upload(session, [("a.txt", b"user: thai"), ("b.mesh", b"numaligns 1\nalign 0 north 1")])
    assert [dialog.id for dialog in session.dialogs] == ["a", "b"]
    actions.change(session, join=True)
    assert [turn.cnet.best_path() for turn in session.dialog.turns] == [["thai"], ["north"]]


def test_an_option_repairs_a_refusal(session):
    actions.paste(session, "step,word,score\n1,thai,-0.5")
    assert "negative" in opening_of(session).error
    actions.change(session, score_domain=ScoreDomain.LOG10)
    assert session.dialog.turns[0].cnet.scores() == [{"thai": pytest.approx(10**-0.5)}]


def test_a_changed_option_keeps_the_utterance_in_view(session):
    actions.upload(session, [SAUSAGES, WORDS])
    session.show(session.dialogs[1])
    actions.change(session, system="request(area)")
    assert (session.dialog.id, session.dialog.turns[0].acts[0].name) == ("utt2", "request")
    actions.change(session, system="oops")
    assert opening_of(session).desk.files.options.system == "request(area)"


def test_reading_again_says_where_the_edits_went(session):
    actions.upload(session, [SAUSAGES, WORDS])
    actions.change(session, system="request(food)")
    assert not opening_of(session).notice
    session.add_turn(session.dialog.turns[0])
    edited = session.dialog
    actions.change(session, system="request(food)")
    assert (session.dialog, opening_of(session).notice) == (edited, "")
    actions.change(session, system="request(area)")
    assert opening_of(session).notice == actions.EDITS_LEFT
    assert edited in map(session.edited, session.recent)


def test_a_lattice_belongs_only_to_its_own_turn(session):
    other = session.dialog
    actions.paste(session, "((('thai',1.0,1),),)")
    lattice = session.dialog
    actions.upload(session, [SAUSAGES, WORDS])
    session.show(lattice)
    assert actions.source_lattice(session).arc_count == 1
    session.add_turn(other.turns[0])
    assert actions.source_lattice(session) is None


def test_a_model_becomes_selectable(session):
    actions.upload(session, [("mine.safetensors", model_to_bytes(session.model))])
    assert session.model_name == session.model_names[-1] == "mine (uploaded)"


def test_notes(session):
    actions.upload(session, [LOG, LABEL])
    assert list(dialog_notes(session)) == [
        "Word error rate in this dialog (3 words): best path 33.3%, oracle 33.3%."
    ]
    actions.paste(session, "(zzyzx 0.8 | <eps> 0.2) (food 0.2 | uh 0.8)")
    assert list(dialog_notes(session)) == [
        "The model does not know 80% of this dialog's words, by score. Its beliefs may be noise."
    ]
