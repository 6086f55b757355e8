import io
from itertools import permutations

import numpy as np
import pytest

from demo.workspace import opening as actions
from demo.workspace.opening import dialog_notes, opening_of
from tests.formats.reading import CASES, FILES
from tracker.errors import InputError
from tracker.formats import ScoreDomain, read, read_bytes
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


def desk(session):
    return opening_of(session).desk


def change(session, file=0, **options):
    actions.reread(session, lambda: desk(session).files[file].read(**options))


def batch(*names):
    return [(name, (CASES / "batch" / name).read_bytes()) for name in names]


@pytest.mark.parametrize(
    "files",
    [*permutations([SAUSAGES, WORDS, TEXT]), *permutations(NBEST)],
    ids=lambda files: " ".join(name for name, _ in files),
)
def test_files_that_come_together_belong_together(session, files):
    actions.upload(session, files)
    [turn] = session.dialog.turns
    assert (turn.cnet.scores(), turn.transcript) == ([{"tie": 0.6, "thai": 0.4}], "thai")
    assert not opening_of(session).refusals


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
    actions.reread(session, desk(session).attach)
    assert (session.dialog.turns[0].transcript, session.dialog.turns[0].cnet.best_path()) == (
        "thai",
        ["korean"],
    )


def test_kaldis_two_files_of_costs(session):
    names = ("kaldi_lm.cost", "kaldi_nbest_ids.txt", "words.txt", "kaldi_ac.cost")
    actions.upload(session, [(name, (CASES / name).read_bytes()) for name in names])
    assert session.dialog.turns[0].cnet.scores()[0]["thai"] == pytest.approx(0.817, abs=1e-3)
    [file] = desk(session).files
    actions.reread(session, lambda: file.read(file.options.companions()[:-1]))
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
        actions.upload(session, [bad])
        assert opening_of(session).refusals[0].file == bad[0]
        assert (session.snapshot(), session.dialogs) == before


def test_a_companion_of_one_file_is_not_forced_on_the_next(session):
    actions.upload(session, [LABEL])
    actions.upload(session, [SAUSAGES, WORDS])
    assert session.dialog.id == "utt1"
    actions.upload(session, [("2.sau", b"other [ 1 1 ]")])
    assert "needs its words.txt" in opening_of(session).refusals[0].cause


def test_a_table_of_venues_is_no_dialog(session):
    dialog, table = session.dialog, "Name;Cuisine;Area;Price\r\nThe Mill;Thai;north;cheap\r\n"
    actions.upload(session, [("venues.csv", table.encode("utf-8-sig"))])
    assert (session.dialog, opening_of(session).notice) == (
        dialog,
        "The system now offers 1 venue from venues.csv.",
    )


def test_several_files_open_together_and_join(session):
    actions.upload(session, [("a.txt", b"user: thai"), ("b.mesh", b"numaligns 1\nalign 0 north 1")])
    assert [dialog.id for dialog in session.dialogs] == ["a", "b"]
    actions.reread(session, lambda: desk(session).set_join(True))
    assert [turn.cnet.best_path() for turn in session.dialog.turns] == [["thai"], ["north"]]


def test_an_option_repairs_a_refusal(session):
    actions.paste(session, "step,word,score\n1,thai,-0.5")
    assert "negative" in opening_of(session).refusals[0].cause
    change(session, score_domain=ScoreDomain.LOG10)
    assert session.dialog.turns[0].cnet.scores() == [{"thai": pytest.approx(10**-0.5)}]


def test_a_changed_option_keeps_the_utterance_in_view(session):
    actions.upload(session, [SAUSAGES, WORDS])
    session.show(session.dialogs[1])
    change(session, system="request(area)")
    assert (session.dialog.id, session.dialog.turns[0].acts[0].name) == ("utt2", "request")
    change(session, system="oops")
    assert opening_of(session).desk.files[0].options.system == "request(area)"


def test_reading_again_says_where_the_edits_went(session):
    actions.upload(session, [SAUSAGES, WORDS])
    change(session, system="request(food)")
    assert not opening_of(session).notice
    session.add_turn(session.dialog.turns[0])
    edited = session.dialog
    change(session, system="request(food)")
    assert (session.dialog, opening_of(session).notice) == (edited, "")
    change(session, system="request(area)")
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
        "The model does not know 80% of this dialog's words, by score: 'zzyzx'. Its beliefs may be noise."
    ]


def test_an_option_changes_only_its_own_file(session):
    actions.upload(session, batch("1.sau", "words.txt", "costs.nbest"))
    assert [error.file for error in opening_of(session).refusals] == ["costs.nbest"]
    change(session, 1, score_domain=ScoreDomain.COST)
    sausage, _, costs = (dialog.turns[0].cnet for dialog in session.dialogs)
    assert (sausage.scores()[1]["cheap"], costs.best_path()) == (0.7, ["korea", "food"])


def test_each_list_takes_its_own_scores_whatever_their_names(session):
    for rename in (str, lambda name: name.replace(".score", "2.score")):
        files = [(rename(name), data) for name, data in batch("a.txt", "b.score", "b.txt", "a.score")]
        actions.upload(session, files)
        alone = [
            read(CASES / "batch" / f"{id}.txt", scores=CASES / "batch" / f"{id}.score")[0] for id in "ab"
        ]
        assert list(session.dialogs) == alone


def test_a_damaged_table_is_named_with_its_line(session):
    actions.upload(session, [*batch("1.sau"), ("words.txt", batch("damaged-words.txt")[0][1])])
    [error] = opening_of(session).refusals
    assert error.message.startswith("words.txt: line 5: expected a word and its id")


def test_files_opened_together_read_as_each_does_alone(session):
    paths = sorted(
        path for folder in ("replies", "lists", "other") for path in (CASES / folder).glob("*[!3]")
    )
    paths += [CASES / "batch" / name for name in ("cut-off.json", "sheets.xlsx", "log-scores.sau")]
    actions.upload(session, [(path.name, path.read_bytes()) for path in paths])
    dialogs, refusals = [], []
    for path in paths:
        try:
            dialogs += read_bytes(path.read_bytes(), path.name).dialogs
        except InputError as error:
            refusals.append(str(error))
    assert list(session.dialogs) == dialogs
    assert list(map(str, opening_of(session).refusals)) == refusals
    assert refusals[-2].startswith("cut-off.json") and refusals[-1].endswith("(see --score-domain)")


def test_labels_find_their_call_among_other_files(session):
    actions.upload(session, [("a.txt", b"user: north"), LABEL, LOG])
    assert [dialog.turns[0].goals is not None for dialog in session.dialogs] == [False, True]


def test_speakers_are_not_joined_until_the_user_is_named(session):
    actions.upload(session, [("call.json", (CASES / "replies" / "azure-two-channels.json").read_bytes())])
    actions.reread(session, lambda: desk(session).set_join(True))
    assert (len(session.dialogs), opening_of(session).refusals[0].options) == (3, {"speaker"})
    change(session, speaker="0")
    assert [turn.system_text for turn in session.dialog.turns] == ["", "we have no thai food"]
