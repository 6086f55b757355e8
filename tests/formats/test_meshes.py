"""Kaldi sausages and SRILM meshes."""

import pytest

from tests.formats.reading import FILES, assumed, binary_sausage, cnets, cnets_of, reading_of, refusal

WORDS = "<eps> 0\nthai 1\nfood\t2\n"
STEPS = [[(1, 0.6), (0, 0.4)], [(2, 1.0)]]
LUNCH = [{"thai": 0.6, "<eps>": 0.4}, {"food": 1.0}]


@pytest.mark.parametrize(
    "content",
    [
        "a [ 1 0.6 0 0.4 ] [ 2 1 ] \nb \n",
        binary_sausage("a", STEPS) + binary_sausage("b", []),
        binary_sausage("a", STEPS, "d") + binary_sausage("b", []),
    ],
    ids=["text", "binary", "double precision"],
)
def test_sausages_of_ids(content):
    reading = reading_of(content, words=WORDS)
    assert [dialog.id for dialog in reading.dialogs] == ["a", "b"]
    assert cnets_of(reading) == [LUNCH, []]


def test_an_unknown_id_is_named():
    message = "file.ext: line 1: step 2: the word id '9' is not in words.txt"
    assert refusal("a [ 1 1 ] [ 9 1 ]", words=WORDS) == message


def test_a_damaged_words_file_is_named():
    assert "words.txt: line 4: expected a word and its id" in refusal("a [ 1 1 ]", words=WORDS + "oops")


def test_ids_can_be_kept():
    assert cnets("a [ 1 0.6 0 0.4 ]", keep_ids=True) == [[{"1": 0.6, "<eps>": 0.4}]]


def test_a_sausage_of_words_needs_no_key_and_its_numbers_are_words():
    assert cnets("[ 2 0.7 to 0.3 ] [ ] 1 ]", words=WORDS) == [[{"2": 0.7, "to": 0.3}, {"]": 1.0}]]


def test_a_meshs_reference_is_its_transcript():
    [dialog] = reading_of((FILES / "lunch.mesh").read_bytes()).dialogs
    assert (dialog.id, dialog.turns[0].transcript) == ("lunch", "italian food")


def test_a_mesh_with_captured_output_comments_and_a_missing_step():
    mesh = "thai food\nnumaligns 3\n## note\nalign 0 thai 1\nposterior 0 1\nhyps 0 thai 1 2\nalign 2 food 1"
    assert cnets(mesh) == [[{"thai": 1.0}, {"<eps>": 1.0}, {"food": 1.0}]]


@pytest.mark.parametrize(
    ("total", "normalise", "score", "divided"),
    [(0.8, None, 0.8, False), (0.8, True, 1, True), (3, None, 1, True)],
)
def test_a_meshs_total(total, normalise, score, divided):
    reading = reading_of(f"numaligns 1\nposterior {total}\nalign 0 a {total}", normalise=normalise)
    assert cnets_of(reading) == [[{"a": score}]]
    assert assumed(reading)["normalise"] is divided


def test_a_word_with_a_combining_accent_keeps_its_times():
    reading = reading_of("numaligns 1\nalign 0 thai\u0308 1\ninfo 0 thai\u0308 0.1 0.4 0 0 : :")
    assert reading.dialogs[0].turns[0].cnet.steps[0].times == (0.1, 0.5)
