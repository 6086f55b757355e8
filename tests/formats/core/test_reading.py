import subprocess
import sys

import pytest

from tests.formats.reading import FILES, assumed, cnets, reading_of, refusal
from tracker.dialog import WELCOME
from tracker.dialog.acts import parse_acts
from tracker.errors import InputError
from tracker.formats import read

SAUSAGES = "a [ thai 1 ]\nb [ north 1 ]\nc [ phone 1 ]"


def test_picked_utterances_are_joined_in_the_order_picked():
    [dialog] = reading_of(SAUSAGES, dialog=("c", "a"), join=True).dialogs
    assert [(turn.cnet.best_path(), turn.acts) for turn in dialog.turns] == [
        (["phone"], WELCOME),
        (["thai"], ()),
    ]


def test_joined_turns_keep_their_lattices():
    lattices = "((('thai',1.0,1),),)\n((('north',1.0,1),),)"
    reading = reading_of(lattices, dialog=("2", "1"), join=True)
    assert {place: each.best_path() for place, each in reading.lattices.items()} == {
        ("file", 0): ["north"],
        ("file", 1): ["thai"],
    }


def test_an_unknown_dialog_lists_the_known():
    assert refusal(SAUSAGES, dialog=("z",)) == "file.ext: there is no dialog 'z'; there are 'a', 'b', 'c'"


def test_system_acts_go_only_to_turns_that_have_none():
    [dialog] = reading_of("system: hello()\nthai\nnorth", system="request(area)").dialogs
    assert [turn.acts for turn in dialog.turns] == [parse_acts("hello()"), parse_acts("request(area)")]


def test_repeated_ids_are_told_apart():
    assert [dialog.id for dialog in reading_of("a [ x 1 ]\na [ y 1 ]").dialogs] == ["a", "a#2"]


@pytest.mark.parametrize("word", ["€", "εε", "привет", "😀"])
def test_utf8_is_never_taken_for_a_code_page(word):
    assert cnets(f"user: =1+1 {word}") == [[{"=1+1": 1.0}, {word: 1.0}]]


def test_a_code_page_is_reported_and_can_be_changed():
    data = "привет".encode("cp1251")
    assert assumed(reading_of(data))["encoding"] == "cp1252"
    assert cnets(data, encoding="cp1251") == [[{"привет": 1.0}]]
    assert cnets("寿司".encode("cp932"), encoding="Shift-JIS") == [[{"寿司": 1.0}]]


def test_labels_come_from_a_label_file():
    [turn] = read(FILES / "log.json", reference=FILES / "label.json")[0].turns
    assert (turn.transcript, turn.goals, turn.requests) == (
        "thai food please",
        (("food", "thai"),),
        ("phone",),
    )
    assert "are for the dialog 'call-1', not 'a'" in refusal(
        SAUSAGES, reference=(FILES / "label.json").read_bytes()
    )


def test_transcripts_come_from_a_kaldi_text_file():
    [dialog] = reading_of(SAUSAGES, reference="c\nz other\na  thai\tfood", join=True).dialogs
    assert [turn.transcript for turn in dialog.turns] == ["thai food", None, ""]
    assert "reference.txt: no line starts with an utterance's id" in refusal(SAUSAGES, reference="z other")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "pdf"}, "there is no format 'pdf'"),
        ({"acoustic_scale": float("nan")}, "the acoustic scale must be from 0"),
        ({"score_domain": "dB"}, "the score domain must be one of"),
        ({"encoding": "rot13"}, "not the name of a text encoding"),
        ({"words": "missing.txt"}, "missing.txt: no such file"),
        ({"system": "hello"}, "'hello' is not a system act"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        read(FILES / "lunch.sau", **options)


def test_reading_does_not_import_torch():
    code = "import sys, tracker; tracker.read(sys.argv[1]); sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, FILES / "lunch.txt"], cwd=FILES.parents[2], check=True)
