"""The files in cases/ were once misread or refused. Each was made after a real file or its documentation."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from tests.formats.reading import CASES, reading_of
from tracker.analysis.collection import Collection
from tracker.analysis.surveys import survey
from tracker.cli import app
from tracker.dialog import WELCOME
from tracker.dialog.acts import parse_acts
from tracker.errors import InputError
from tracker.formats import parse, read, read_file
from tracker.model import load_model

THAI_FOOD = "(thai .6) (food .95)"
CHEAP_THAI_FOOD = "(cheap .9) (thai .6) (food .95)"
TWO_SPEAKERS = [
    " ".join(f"({word} .95)" for word in said.split())
    for said in ("i want thai food", "would you like the north", "no thanks")
]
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
    "replies/assemblyai-old-segments.json": [CHEAP_THAI_FOOD],
    "replies/assemblyai-other-message.json": ["(cheap .9) (thai .9)"],
    "replies/assemblyai-unfinished.json": ["(cheap .9) (thai .9)", "(in .9) (the .9) (north .9)"],
    "replies/aws-two-speakers.json": TWO_SPEAKERS,
    "replies/azure-display-only.json": ["Cheap Thai food."],
    "replies/deepgram-flux.json": ["(cheap .9) (thai .9)"],
    "replies/deepgram-two-speakers.json": TWO_SPEAKERS,
    "replies/google-interim.json": ["cheap thai"],
    "replies/openai-languages.json": ["Thai food"],
    "replies/openai-realtime.json": ["(Cheap .905) (Thai .607) (food .99)"],
    "replies/openai-stream.json": ["(Cheap .905) (Thai .607) (food .99)"],
    "replies/watson-missing-step.json": ["(cheap .95) thai (food .99)"],
    "replies/whisper-cpp-marks.json": ["What is the address?"],
    "replies/whisperlive.jsonl": ["cheap thai food"],
    "replies/whisperx-alignment-scores.json": ["Cheap Thai food"],
    "replies/whisperx-dropped-number.json": ['Table for "4" thai food.'],
    "replies/zero-confidence-rivals.json": ["(cheap .96 | jeep .04) (Thai .94 | tie .06) food"],
    "lists/dstc-live-only.json": ["cheap (thai .731 | tie .269) food"],
    "lists/dstc10.json": ["cheap (thai .731 | tie .269) food", "(north .731 | fourth .269)"],
    "lists/hyporadise.json": [
        "cheap (thai .727 | tie .273) (food .818 | foot .182)",
        "in the (north .667 | fourth .333)",
    ],
    "lists/webspeech.json": ["cheap (Thai .9 | tie .1) food", "in the north"],
    "other/subtitles.srt": ["Cheap Thai food.", "In the north."],
    "other/time-as-word.ctm": ['at "11.00" please'],
    "other/whisper.tsv": ["Cheap Thai food.", "In the north."],
    "other/whole-seconds.ctm": ["cheap thai food"],
    "other/word-table.csv": [CHEAP_THAI_FOOD],
    "labels/zero-width.txt": ["thai food"],
}
FIRST_TIMES = {
    "assemblyai_ms.json": [(0.25, 0.6), (0.64, 0.98), (1.0, 1.4)],
    "aws.json": TIMES,
    "replies/assemblyai-old-segments.json": [(0.0, 0.4), (0.42, 0.8), (0.82, 1.2)],
    "replies/assemblyai-other-message.json": [(0.1, 0.35), (0.4, 0.65)],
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
    "htk.mlf": "this seems to be an HTK label file",
    "k2_printed.txt": "line 1: .* is not a plain sentence.* The file fits no format",
    "kaldi_text.txt": "separate utterances, or the rival sentences of an n-best list",
    "nbest_bad_score.txt": "line 2: it has no score",
    "nbest_cut_off.txt": "line 5: it has no score",
    "nbest_score_columns.txt": r"several columns of numbers \(88.12, -9.410, -7.250, -0.350\)",
    "other_headings.csv": "the header has no step, word or score column",
    "replies/deepspeech-list.json": "this seems to be DeepSpeech's JSON.* To bring its words in",
    "lists/nemo-two-lists.tsv": "line 13: another utterance's list seems to start here",
    "other/short.TextGrid": "this seems to be a Praat TextGrid.* To bring its words in",
    "other/speechmatics.json": "this seems to be Speechmatics's JSON.* To bring its words in",
    "other/words.mlf": "this seems to be an HTK label file.* To bring its words in",
    "other/piped-vbr.mp3": "only its first 0.6 s can be read",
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


@pytest.mark.parametrize(("name", "user"), [("aws", "spk_0"), ("deepgram", 0)])
def test_the_other_speakers_words_are_the_systems(name, user):
    [dialog] = read(CASES / "replies" / f"{name}-two-speakers.json", speaker=user)
    said = [(turn.system_text, " ".join(turn.cnet.best_path())) for turn in dialog.turns]
    assert said == [("", "i want thai food"), ("would you like the north", "no thanks")]


def test_joining_two_channels_asks_which_is_the_user():
    with pytest.raises(InputError, match="Say which speaker or channel is the user"):
        read(CASES / "replies" / "azure-two-channels.json", join=True)


@pytest.mark.parametrize(
    ("name", "note"),
    [("replies/assemblyai-unfinished.json", "is not final"), ("batch/sheets.xlsx", "'call2' is skipped")],
)
def test_what_may_be_missed_is_noted(name, note):
    assert any(note in each.text for each in read_file(CASES / name).assumptions)


def test_lists_keep_what_comes_with_them():
    assert read(CASES / "lists" / "dstc-live-only.json")[0].turns[0].system_text == "Hello"
    assert len(read(CASES / "lists" / "dstc10.json")) == 1
    transcripts = [each.turns[0].transcript for each in read(CASES / "lists" / "hyporadise.json")]
    assert transcripts == ["cheap thai food", "in the north"]


def test_repeated_label_lines_add_up():
    [turn] = read(CASES / "labels" / "two-goals-lines.txt")[0].turns
    assert dict(turn.goals) == {"drink": "latte", "size": "large"}
    [turn] = parse("prompt: Hello.\nprompt: Yes?\nuser: hi\nrequests: phone addr\nrequests: area").turns
    assert (turn.system_text, set(turn.requests)) == ("Hello. Yes?", {"phone", "addr", "area"})
    with pytest.raises(InputError, match="food"):
        parse("user: hi\ngoals: food=thai\ngoals: food=greek")


def test_whispers_table_may_have_its_columns_in_any_order_and_more_of_them():
    reading = reading_of("text\tnote\tend\tstart\nthai food\tchecked\t2000\t0\n")
    assert (reading.format, reading.dialogs[0].turns[0].cnet.best_path()) == ("subtitles", ["thai", "food"])
