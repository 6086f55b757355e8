"""N-best lists and single sentences: plain text, CTM and the services' JSON."""

import json

import pytest

from tests.formats.reading import CASES, assumed, cnets, cnets_of, reading_of, refusal
from tracker.errors import InputError
from tracker.formats import ReadOptions, ScoreDomain, Source, read_bytes

TWO_BEST = [[{"thai": 0.75, "tie": 0.25}, {"food": 1.0}]]

LISTS = {
    "scores first": "0.75 thai food\n0.25 tie food",
    "scores last": "thai food\t0,75\ntie food\t0,25",
    "CSV with a header": 'sentence,score\n"thai food",0.75\n"tie food",0.25',
    "percent": "thai food 75%\ntie food 25%",
    "logs": "-100.0 thai food\n-101.098612 tie food",
    "costs": "100.0 thai food\n101.098612 tie food",
    "ranks": "1. thai food (0.6)\n2. tie food (0.2)",
    "keys": "u-1 -1.0 thai food\nu-2 -2.098612 tie food",
    "Moses": "0 ||| thai food ||| lm= -3 ||| -1\n0 ||| tie food ||| lm= -4 ||| -2.098612",
    "SRILM": "-10 -1 2 thai food\n-5.81697 -2 2 tie food",
    "SRILM in bytelogs": "NBestList1.0\n(-3000) thai food\n(-3085.8335) tie food",
    "SRILM with phones": "NBestList2.0\n"
    "(-9) thai ( st: 0 et: .3 g: 0 a: -9 ) t ( st: 0 et: .1 g: 0 a: -4 ) food ( st: .3 et: 1 g: 0 a: 0 )\n"
    "(-9) tie ( st: 0 et: .3 g: -10 a: -14.8335 ) food ( st: .3 et: 1 g: 0 a: 0 )",
    "ranks and then scores": "1\t-1.0\tthai food\n2\t-2.098612\ttie food",
    "keys in a CSV": "id,text,score\nu-1,thai food,0.75\nu-2,tie food,0.25",
    "JSON pairs": '[["thai food", -1.0], ["tie food", -2.098612]]',
    "JSON with more keys": '[{"text": "thai food", "score": -1, "lm": -3}, '
    '{"text": "tie food", "score": -2.098612, "lm": -4}]',
    "JSON costs": '{"nbest": [{"text": "tie food", "cost": 2.098612}, {"text": "thai food", "cost": 1}]}',
    "a browser's results": '[{"transcript": "thai food", "confidence": 0.9}, '
    '{"transcript": "tie food", "confidence": 0.3}]',
    "ESPnet's word pieces": '{"utts": {"A_1": {"output": [{"rec_text": "▁thai▁food<eos>", "score": -1}, '
    '{"rec_text": "▁tie▁food<eos>", "score": -2.098612}]}}}',
    "sclite's alternatives": "{ thai / thai / thai / tie } (food) (a-1)",
    "WCN-BERT with no acts": "thai:1:0.75 tie:1:0.25 food:2:1.0",
    "a header that names costs": "text,cost\ntie food,1.598612\nthai food,0.5",
    "a header that names logs to base 10": "text\tlog10\nthai food\t-1\ntie food\t-1.4771213",
    "labelled scores": "thai food (score: -1.0)\ntie food (score: -2.098612)",
    "a blank line in one list": "0.5 thai food\n0.25 thai food\n\n0.125 tie food\n0.125 tie food",
    "JSON with a lone confidence": '[{"text": "thai food", "confidence": 0.75}, {"text": "tie food"}]',
    "JSON with Whisper's tokens": '[["<|en|> thai food<|endoftext|>", -1], ["<|en|> tie food", -2.098612]]',
    "CTM ranks from 0": "r 1 0 0.3 thai 0.75 0-best\nr 1 0.3 0.3 food 1 0-best\n"
    "r 1 0 0.3 tie 0.25 1-best\nr 1 0.3 0.3 food 1 1-best",
    "a dash before the score": "thai food - 0.75\ntie food - 0.25",
    "JSON of word pieces": '[["▁th ai ▁food", -1], ["▁tie ▁food", -2.098612]]',
    "repeated sentence": "0.5 thai food\n0.25 tie food\n0.25 thai food",
}


@pytest.mark.parametrize("name", LISTS)
def test_lists(name):
    assert cnets(LISTS[name]) == TWO_BEST


def test_keyed_lists_with_a_file_of_scores():
    text, scores = "a-b-1 thai food\na-b-2 tie food\nc-1 yes\nc-2", "c-2 -1\nc-1 -1\na-b-1 0\na-b-2 -1.098612"
    reading = reading_of(text, scores=scores)
    assert [dialog.id for dialog in reading.dialogs] == ["a-b", "c"]
    assert cnets_of(reading) == [*TWO_BEST, [{"yes": 0.5, "<eps>": 0.5}]]
    assert "line 1: scores.txt has no score for 'a-b-1'" in refusal(text, scores="c-1 -1")


def test_scores_in_the_lists_order_need_no_keys_or_format():
    assert cnets("thai food\ntie food", scores="0.75\n0.25") == TWO_BEST


def test_with_no_scores_rank_counts_and_numbers_are_words():
    [steps] = cnets("table for 2\ntable four 2", format="nbest")
    assert steps == [{"table": 1.0}, {"for": 0.66667, "four": 0.33333}, {"2": 1.0}]


@pytest.mark.parametrize(
    "text", ["0.0 thai\n0.0 tie", '[["thai", 0], ["tie", 0]]', "r 1 0 0.3 thai 1-best\nr 1 0 0.3 tie 2-best"]
)
def test_rank_counts_where_scores_are_placeholders(text):
    assert cnets(text) == [[{"thai": 0.66667, "tie": 0.33333}]]


def test_two_files_of_probabilities_are_not_taken_for_costs():
    files = tuple(Source(name, b"u-1 0.7\nu-2 0.3") for name in "ab")
    with pytest.raises(InputError, match="look like probabilities"):
        read_bytes(b"u-1 thai\nu-2 tie", "list", ReadOptions(scores=files))


def test_the_parts_of_a_split_word_share_their_times():
    assert cnets("r 1 0.1 0.4 i 0.9\nr 1 0.1 0.4 am 0.9") == [[{"i": 0.9}, {"am": 0.9}]]


def test_wcn_bert_in_capitals_keeps_its_acts_and_loses_its_marks():
    text = (CASES / "wcn_bert.txt").read_text(encoding="utf-8")
    lower, upper = reading_of(text), reading_of(text.upper())
    assert cnets_of(upper)[0] == [{"THAI": 0.7, "TURKISH": 0.3}, {"FOOD": 1.0}]
    assert [each.turns[0].acts for each in upper.dialogs] == [each.turns[0].acts for each in lower.dialogs]


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("1. thai food\n2. tie food", {"thai": 0.66667, "tie": 0.33333}),
        ("0.6 2 people please\n0.4 3 people please", {"2": 0.6, "3": 0.4}),
        ("0.6 A1 steak house\n0.4 the steak house", {"A1": 0.6, "the": 0.4}),
        ("0.6 b._b._c. food\n0.4 baby food", {"b._b._c.": 0.6, "baby": 0.4}),
    ],
)
def test_ranks_are_not_words_and_spoken_numbers_are(text, step):
    assert cnets(text)[0][0] == pytest.approx(step)


def test_a_segment_of_rasr_with_one_sentence_stays_apart_from_the_next():
    ctm = ";; # r 1-best\nr 1 0.1 0.3 yes 1 1-best\n;; # r 1-best\nr 1 4.1 0.3 north 0.6 1-best\n"
    ctm += ";; # r 2-best\nr 1 4.1 0.3 fourth 0.4 2-best"
    assert cnets(ctm) == [[{"yes": 1.0}, {"north": 0.6, "fourth": 0.4}]]


def test_lists_of_word_ids():
    assert cnets("u-1 1 3\nu-2 2 3", words="thai 1\ntie 2\nfood 3", scores="u-1 0.75\nu-2 0.25") == TWO_BEST


def test_domain_and_scale_are_reported_and_can_be_changed():
    assert assumed(reading_of(LISTS["logs"])) == {"score_domain": "ln", "score_scale": 1.0, "system": None}
    assert cnets(LISTS["logs"], score_scale=0.0)[0][0] == {"thai": 0.5, "tie": 0.5}
    assert cnets(LISTS["logs"], score_domain=ScoreDomain.COST)[0][0] == {"thai": 0.25, "tie": 0.75}


@pytest.mark.parametrize(
    ("confidences", "scores"),
    [
        (("90", "45"), (0.9, 0.45)),
        (("-0.105361", "0"), (0.9, 1)),
        (("-12.4", "2.8"), (1, 1)),
        (("NA", "0.5"), (1, 0.5)),
    ],
)
def test_ctm_confidences(confidences, scores):
    ctm = "r 1 0.5 0.1 b {1} lex speaker\nr 1 0.1 0.1 a {0} lex speaker".format(*confidences)
    assert cnets(ctm) == [[{"a": scores[0]}, {"b": scores[1]}]]


def test_ctm_alternatives_of_several_words_are_aligned():
    words = ["<ALT_BEGIN>", "thai", "food", "<ALT>", "food", "<ALT_END>"]
    ctm = "\n".join(f"r 1 {'* *' if word[0] == '<' else '0.1 0.2'} {word}" for word in words)
    assert cnets(ctm) == [[{"thai": 0.5, "<eps>": 0.5}, {"food": 1.0}]]


def test_a_vosk_log():
    log = """LOG (VoskAPI:ReadDataFiles():model.cc:213) Decoding params beam=13
    {"partial": "th"} {"text": ""}
    {"result": [{"conf": 0.5, "start": 0.1, "end": 0.3, "word": "thai"}],
     "text": "thai"}{"text": "yes"}"""
    assert cnets(log) == [[{"thai": 0.5}], [{"yes": 1.0}]]


MESSAGES = {
    "Watson stream with no word alternatives": [
        {"speaker_labels": [{"from": 0.1, "to": 0.5, "speaker": 0}]},
        {
            "results": [
                {"final": True, "alternatives": [{"transcript": "thai ", "word_confidence": [["thai", 0.5]]}]}
            ]
        },
    ],
    "Azure batch": {
        "recognizedPhrases": [
            {
                "nBest": [
                    {"lexical": "thai", "words": [{"word": "thai", "offset": "PT0.1S", "confidence": 0.5}]}
                ]
            }
        ]
    },
    "Google operation with speaker labels": {
        "response": {
            "results": [
                {"alternatives": [{"transcript": "thai", "words": [{"word": "thai", "confidence": 0.5}]}]},
                {"alternatives": [{"words": [{"word": "thai", "speakerTag": 1}]}]},
            ]
        }
    },
    "whisper-timestamped": {"segments": [{"words": [{"text": "thai", "confidence": 0.5}]}]},
}


@pytest.mark.parametrize("name", MESSAGES)
def test_dialects_of_json(name):
    assert cnets(json.dumps(MESSAGES[name])) == [[{"thai": 0.5}]]


def test_azures_choice_is_never_outweighed():
    best = [{"Lexical": "thai", "Confidence": 0.5}, {"Lexical": "tie", "Confidence": 0.9}]
    assert reading_of(json.dumps({"NBest": best})).dialogs[0].turns[0].cnet.best_path() == ["thai"]


def test_kaldis_nbest_ctm_is_pointed_out():
    reading = reading_of("u-1 1 0.0 0.3 thai\nu-1 1 0.3 0.2 food\nu-2 1 0.0 0.3 tie\nu-2 1 0.3 0.2 food")
    assert any("nbest-to-ctm" in each.text for each in reading.assumptions)
