"""One small file of each format: what it holds, and that the way it was saved changes nothing."""

import gzip
import re

import pytest

from tests.formats.reading import FILES, cnets, cnets_of, reading_of
from tracker.errors import InputError

FOOD = {"food": 1.0}
LUNCH = [{"thaï": 0.6, "italian": 0.3, "<eps>": 0.1}, FOOD]
TWO_BEST = [{"thaï": 0.75, "italian": 0.25}, FOOD]
TIMES = [(0.1, 0.5), (0.5, 0.9)]

# The format, each turn's steps, and the first turn's times.
EXPECTED = {
    "dialog_file_v1.json": (
        "json",
        [[{"Thai": 0.6, "italian": 0.3, "<eps>": 0.1}, FOOD], [{"phone": 0.9}]],
        TIMES,
    ),
    "lunch.txt": ("text", [LUNCH, [{"yes": 0.95, "don't": 0.05}]], [None, None]),
    "lunch.csv": ("csv", [LUNCH, [{"yes": 0.95, "don't": 0.05}]], [None, None]),
    "lunch.sau": ("kaldi", [LUNCH, [{"[noise]": 0.25, "yes": 0.75}]], [None, None]),
    "lunch.mesh": ("srilm", [[LUNCH[0], {"<eps>": 1.0}, FOOD]], [(0.1, 0.5), None, None]),
    "lunch.scf": ("scf", [[{"thaï": 0.6, "'EM": 0.3, "<eps>": 0.1}, FOOD]], TIMES),
    "lunch.ctm": ("ctm", [[{"thaï": 0.6}, {"food": 0.5, "<eps>": 0.5}], [{"yes": 0.95}]], TIMES),
    "lunch.nbest": ("nbest", [LUNCH], [None, None]),
    "log.json": ("dstc2", [[{"thai": 0.6, "<eps>": 0.4}, {"food": 1.0, "<eps>": 0.0}]], TIMES),
    "watson.json": ("watson", [[{"thaï": 0.6, "italian": 0.3}, FOOD]], TIMES),
    "google.json": ("google", [TWO_BEST, [{"yes": 1.0}]], [(0.0, 0.5), (0.5, 1.1)]),
    "azure.json": ("azure", [TWO_BEST], TIMES),
    "vosk.json": ("vosk", [TWO_BEST], TIMES),
    "whisper.json": ("whisper", [[{"Thaï": 0.6}, {"food.": 0.99}], [{"Yes.": 1.0}]], TIMES),
}
JSON_FILES = [name for name in EXPECTED if name.endswith(".json")]

SAVINGS = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Windows ANSI": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n\n" + text.replace("\n", "\n \n"),
    "no last line end": str.rstrip,
    "code fence": lambda text: f"```text\n{text}```\n",
}


def text_of(name):
    return (FILES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", EXPECTED)
def test_values(name):
    reading = reading_of(text_of(name))
    times = [step.times for step in reading.dialogs[0].turns[0].cnet.steps]
    assert (reading.format, cnets_of(reading), times) == EXPECTED[name]
    assert reading_of(text_of(name), format=reading.format) == reading


@pytest.mark.parametrize("name", EXPECTED)
def test_the_way_of_saving_changes_nothing(name):
    clean = reading_of(text_of(name)).dialogs
    for saving, save in SAVINGS.items():
        assert reading_of(save(text_of(name))).dialogs == clean, saving


@pytest.mark.parametrize("name", EXPECTED)
def test_a_title_changes_nothing(name):
    title = "# Exported on Monday" if name == "lunch.txt" else "Exported on Monday"
    assert cnets(f"{title}\n\n{text_of(name)}") == EXPECTED[name][1]


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - {"lunch.csv", *JSON_FILES}))
def test_decimal_commas_change_nothing(name):
    assert cnets(re.sub(r"(\d)\.(\d)", r"\1,\2", text_of(name))) == EXPECTED[name][1]


@pytest.mark.parametrize("name", JSON_FILES)
def test_the_case_of_keys_changes_nothing(name):
    words = ("Thai", "italian", "food", "phone")
    text = re.sub(r'"([\w-]+)":', lambda key: key[0] if key[1] in words else key[0].upper(), text_of(name))
    assert cnets(text) == EXPECTED[name][1]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_cut_off_anywhere_is_never_a_crash_or_another_format(name):
    text, format = text_of(name), EXPECTED[name][0]
    for length in range(len(text) // 2, len(text.rstrip()), 3):
        try:
            assert reading_of(text[:length]).format == format, text[:length]
            assert name not in JSON_FILES
        except InputError as error:
            assert str(error).startswith("file.ext: ")


@pytest.mark.parametrize("name", EXPECTED)
def test_the_wrong_format_is_never_a_crash(name):
    for other in EXPECTED.keys() - {name}:
        try:
            assert reading_of(text_of(other), format=EXPECTED[name][0]).dialogs
        except InputError as error:
            assert str(error).startswith("file.ext: ")
