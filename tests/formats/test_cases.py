"""The files in cases/ were once misread or refused. Each was made after a real file or its documentation."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from tests.formats.reading import CASES
from tracker.analysis.collection import Collection
from tracker.analysis.surveys import survey
from tracker.cli import app
from tracker.dialog import WELCOME
from tracker.dialog.acts import parse_acts
from tracker.errors import InputError
from tracker.formats import parse, read, read_file
from tracker.model import load_model

THAI_FOOD = "(thai .6) (food .95)"
TIMES = [(0.1, 0.4), (0.4, 0.9)]

# Each utterance in the text notation, to three places.
RIGHT = {
    "assemblyai_ms.json": ["(Cheap .9) (Thai .6) (food. .95)"],
    "aws.json": [THAI_FOOD],
    "azure_empty_first.json": ["(<eps> .444 | thai .444 | hi .111)"],
    "azure_fast.json": ["Thai food."],
    "call_column.csv": ["(thai .9 | tie .1)", "indian", "french"],
    "decipher1.nbest": ["(thai .368 | tie .332 | italian .3) food"],
    "decipher2.nbest": ["(thai .634 | tie .366) food"],
    "deepgram.json": [THAI_FOOD],
    "espnet.json": ["(THAI .731 | TURKISH .269) FOOD"],
    "faster_whisper_lists.json": [THAI_FOOD],
    "faster_whisper_toplist_nowords.json": ["thai food"],
    "google_diarized.json": ["thai food", "thank you"],
    "google_first_conf_only.json": ["(thai .97 | hi .03) (food .982 | foods .008 | good .006 | dude .005)"],
    "google_silence.json": [""],
    "google_v2_batch.json": [THAI_FOOD],
    "google_words_top_only.json": ["cheap (thai .505 | turkish .495) food"],
    "nemo_zero_conf.ctm": ["cheap thai food"],
    "openai_plain.json": ["thai food"],
    "openai_verbose_both.json": ["Thai food", "In the north"],
    "over_one.csv": ["(thai .9 | italian .9 | indian .9) food"],
    "rasr_nbest.ctm": ["cheap (thai .7 | turkish .3) food"],
    "sclite.trn": ["i want cheap thai food", "somewhere in the north of town"],
    "slf_prscale.lat": ["(THAI .7875 | TURKISH .2125) FOOD"],
    "srilm3.nbest": ["(thai .55 | italian .276 | tie .174) food"],
    "text_score_list.json": ["cheap (thai .667 | tie .333) food"],
    "transformers_pipeline.json": ["I am looking for Italian food."],
    "vosk_spk.json": ["thai food"],
    "watson_silence.json": [""],
    "watson_top_only.json": ["(thai .98 | italian .012 | indian .008) food"],
    "wcn_bert.txt": ["(thai .7 | turkish .3) food", "(in .9) the (north .8 | south .2)"],
    "whisper_cpp.json": ["(Lebanese .6) (food .95)"],
    "whisper_split_word.json": ["(A .98) (gastro-pub .81) (please. .99)"],
    "woz.json": ["(thai .7 | turkish .3) food"],
}
FIRST_TIMES = {
    "assemblyai_ms.json": [(0.25, 0.6), (0.64, 0.98), (1.0, 1.4)],
    "aws.json": TIMES,
    "azure_fast.json": [(0.0, 0.4), (0.4, 0.9)],
    "decipher2.nbest": [(0.0, 0.3), (0.31, 0.6)],
    "deepgram.json": TIMES,
    "faster_whisper_lists.json": TIMES,
    "google_v2_batch.json": [(0.0, 0.4), (0.4, 0.9)],
    "google_words_top_only.json": [(0.1, 0.4), (0.4, 0.7), (0.7, 1.1)],
    "transformers_pipeline.json": [
        (0, 0.38),
        (0.38, 0.52),
        (0.52, 0.8),
        (0.8, 1.12),
        (1.12, 1.54),
        (1.54, 2.34),
    ],
    "whisper_cpp.json": [(0.1, 0.7), (0.7, 1.2)],
}
REFUSED = {
    "azure_error.json": "the service failed",
    "google_proto.txt": "Save it as JSON",
    "htk.mlf": "line 1: '#!MLF!#' is not a plain sentence. The file fits no format",
    "k2_printed.txt": "line 1: .* is not a plain sentence.* The file fits no format",
    "kaldi_text.txt": "separate utterances, or the rival sentences of an n-best list",
    "nbest_bad_score.txt": "line 2: it has no score",
    "nbest_cut_off.txt": "line 5: it has no score",
    "nbest_score_columns.txt": r"several columns of numbers \(88.12, -9.410, -7.250, -0.350\)",
    "other_headings.csv": "the header has no step, word or score column",
}


def assert_holds(dialogs, utterances):
    expected = [parse(f"user: {each}").turns[0].cnet.scores() for each in utterances]
    found = [turn.cnet.scores() for dialog in dialogs for turn in dialog.turns]
    assert found == [[pytest.approx(step, abs=6e-4) for step in cnet] for cnet in expected]


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.parametrize("name", RIGHT)
def test_words_and_scores(name):
    assert_holds(read(CASES / name), RIGHT[name])


@pytest.mark.parametrize("name", FIRST_TIMES)
def test_times(name):
    assert [step.times for step in read(CASES / name)[0].turns[0].cnet.steps] == FIRST_TIMES[name]


@pytest.mark.parametrize("name", REFUSED)
def test_refusals(name):
    with pytest.raises(InputError, match=REFUSED[name]):
        read(CASES / name)


@pytest.mark.parametrize(
    ("name", "note"), [("over_one.csv", "2.7 in rows 2 to 4"), ("nemo_zero_conf.ctm", "placeholders")]
)
def test_notes(name, note):
    assert any(note in each.text for each in read_file(CASES / name).assumptions)


def test_ids_acts_and_labels():
    assert [dialog.id for dialog in read(CASES / "sclite.trn")] == ["callA_001", "callB_001"]
    assert [dialog.turns[0].acts for dialog in read(CASES / "wcn_bert.txt")] == [
        WELCOME,
        parse_acts("request(area)"),
    ]
    assert read(CASES / "woz.json")[0].turns[0].goals == (("food", "thai"),)


def test_kaldis_text_can_be_named():
    dialogs = read(CASES / "kaldi_text.txt", format="transcripts")
    assert_holds(dialogs, ["i want thai food", "what is the address", "thank you goodbye"])


def test_bytelogs_at_scale_1():
    assert_holds(
        read(CASES / "decipher1.nbest", score_scale=1), ["(thai .612 | tie .27 | italian .119) food"]
    )


@pytest.mark.parametrize("renamed", [False, True])
@pytest.mark.parametrize(
    ("costs", "right"),
    [
        (["ac"], "(italian .923 | thai .076 | tie .001) food"),
        (["lm"], "(thai .936 | tie .047 | italian .017) food"),
        (["lm", "ac"], "(thai .817 | italian .182 | tie .0005) food"),
    ],
)
def test_kaldis_costs(costs, right, renamed, tmp_path):
    paths = [CASES / f"kaldi_{kind}.cost" for kind in costs]
    if renamed:
        paths = [shutil.copy(path, tmp_path / str(number)) for number, path in enumerate(paths)]
    scores = [argument for path in paths for argument in ("--scores", path)]
    text = command(
        "convert", CASES / "kaldi_nbest_ids.txt", "--words", CASES / "words.txt", *scores, "--to", "text"
    )
    assert_holds([parse(text)], [right])


def test_the_acoustic_scale_weighs_kaldis_acoustic_costs():
    scores = [CASES / "kaldi_ac.cost", CASES / "kaldi_lm.cost"]
    dialogs = read(CASES / "kaldi_nbest_ids.txt", words=CASES / "words.txt", scores=scores, acoustic_scale=0)
    assert_holds(dialogs, ["(thai .936 | tie .047 | italian .017) food"])


@pytest.mark.parametrize("words", [[], ["--words", CASES / "words.txt"]])
def test_ids_are_written_as_kaldi_reads_them(words):
    sausage = CASES / "kaldi_ids.sau"
    assert command("convert", sausage, "--keep-ids", *words, "--to", "kaldi") == sausage.read_text()


@pytest.mark.parametrize(
    ("name", "slot", "value"),
    [("whisper_hyphen.json", "pricerange", "moderate"), ("whisper_split_word.json", "food", "gastropub")],
)
def test_tracking(name, slot, value):
    assert load_model("cnet-gru").track(read(CASES / name)[0])[0].top(slot) == value


def test_gold_labels_match_in_any_case(tmp_path):
    (path := tmp_path / "labels.txt").write_text(
        (CASES / "label_case.txt").read_text()
        + "user: what is the phone number\ngoals: FOOD=ITALIAN\nrequests: Phone"
    )
    scores = json.loads(command("evaluate", "--data", path, "--model", "cnet-gru", "--json"))
    assert (scores["joint"]["accuracy"], scores["requests"]["accuracy"]) == (1, 1)
    turns = survey(load_model("cnet-gru"), Collection.of(read(path))).turns
    assert [[each.gold for each in turn.decisions] for turn in turns] == [["none", "italian", "none"]] * 2
