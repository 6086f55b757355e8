"""One line of each format is damaged. The file is refused, or the damage stays where it is."""

import json
import random
import re

import pytest

from tests.formats.reading import CASES, FILES, reading_of
from tracker.errors import InputError
from tracker.formats import formats

_JSON = ["aws", "deepgram", "assemblyai_ms", "espnet", "text_score_list", "whisper_cpp", "woz", "azure_fast"]
_LINES = ["srilm3.nbest", "decipher1.nbest", "decipher2.nbest", "rasr_nbest.ctm", "slf_prscale.lat"]
PATHS = [path for path in sorted(FILES.glob("*.*")) if path.name != "label.json"]
PATHS += [
    CASES / name for name in (*_LINES, "sclite.trn", "wcn_bert.txt", *(f"{each}.json" for each in _JSON))
]
PATHS += [CASES / "lists" / name for name in ("dstc10.json", "webspeech.json")]
SAMPLES = {path.name: path.read_text(encoding="utf-8") for path in PATHS} | {
    "scores last": "cheap thai food -10.2\ncheap tie food -11.5\nchip thai food -12.4\n",
    "keys": "u-1 0.7 thai food\nu-2 0.3 tie food\nv-1 0.8 the north\nv-2 0.2 the fourth\n",
    "ranks": "1. thai food (0.6)\n2. tie food (0.3)\n3. hi food (0.1)\n",
    "Moses": "0 ||| thai food ||| lm= -3 ||| -1.5\n0 ||| tie food ||| lm= -4 ||| -2.5\n"
    "1 ||| yes ||| lm= -1 ||| -1\n",
    "lattice": "utt1\n0 1 thai 1.5,2.5,\n0 1 tie 2.5,2.5,\n1 2 food 0.5,1.5,\n2 0,0,\n\n"
    "utt2\n0 1 yes 0.5,0.5,\n1 0,0,\n\n",
    "plf": "((('thai',0.6,1),('tie',0.4,1),),(('food',1.0,1),),)\n((('yes',1.0,1),),)\n",
    "subtitles": "1\n00:00:01,000 --> 00:00:02,000\nthai food\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\nthe north\n",
    "timed notation": "dialog: call7\nuser: (thai 0.6 | tie 0.4) food\ntimes: 0.1-0.4 0.4-0.9\nuser: yes\n",
}


def one_value_a_line(text):
    return json.dumps(json.loads(text), indent=0, ensure_ascii=False) + "\n"


def damaged(text, rng):
    """What a full disk, a slip of the hand or a careless script does to a line."""
    lines = text.splitlines(keepends=True)
    line = lines[index := rng.randrange(len(lines))]
    fields = list(re.finditer(r"[^\s,]+", line)) or [re.match("", line)]
    field, number = rng.choice(fields), rng.choice([*re.finditer(r"\d+(?:\.\d+)?", line)] or fields)
    lines[index] = rng.choice(
        [
            line[: rng.randrange(len(line))] + "\n",
            line[: field.start()] + line[field.end() :],
            line[: number.end()] + "x" + line[number.end() :],
            line[: number.start()] + "?" + line[number.end() :],
            line[: number.end()] + " " + line[number.start() :],
            line.replace("\n", " "),
        ]
    )
    return "".join(lines)


def cnets(reading):
    return [turn.cnet for dialog in reading.dialogs for turn in dialog.turns]


def words(cnet):
    return {word for step in cnet.scores() for word in step}


@pytest.mark.parametrize("name", SAMPLES)
def test_damage_to_one_line(name):
    text = one_value_a_line(SAMPLES[name]) if name.endswith(".json") else SAMPLES[name]
    clean, rng = reading_of(text), random.Random(name)
    for _ in range(60):
        try:
            reading = reading_of(content := damaged(text, rng))
        except InputError:
            continue
        assert reading.format == clean.format, content
        # No sample has a digit in a word, and each has one in every score, time and id.
        assert not [word for cnet in cnets(reading) for word in words(cnet) if re.search(r"\d", word)], (
            content
        )
        # Two lines that run together are both damaged.
        touched = 1 + (content.count("\n") < text.count("\n"))
        assert sum(cnet not in cnets(reading) for cnet in cnets(clean)) <= touched, content


def test_every_format_of_text_has_a_sample():
    assert formats().keys() - {reading_of(text).format for text in SAMPLES.values()} == {"npy", "wav", "xlsx"}
