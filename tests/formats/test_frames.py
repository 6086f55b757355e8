import io
import json

import numpy as np
import pytest

from tests.dialog.test_ctc import LETTERS, frames
from tracker.errors import InputError
from tracker.formats import ReadOptions, Source, read_bytes, read_file

TEN = frames(LETTERS, "t", {"e": 0.75, "i": 0.25}, "n", "|", "o", "f")
HEARD = [pytest.approx({"ten": 0.75, "tin": 0.25}, abs=1e-3), {"of": 1}]


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def heard(data, vocabulary=json.dumps(LETTERS)):  # noqa: B008
    options = ReadOptions(vocabulary=vocabulary and Source("vocab", vocabulary.encode()))
    return read_bytes(data, "a.npy", options).dialogs[0].turns[0].cnet.scores()


def test_frames_open_with_their_vocabulary(tmp_path):
    np.save(tmp_path / "a.npy", TEN)
    (tmp_path / "vocab.json").write_text(json.dumps({token: id for id, token in enumerate(LETTERS)}))
    reading = read_file(tmp_path / "a.npy", vocabulary=tmp_path / "vocab.json", frame_length=0.04)
    cnet = reading.dialogs[0].turns[0].cnet
    assert (reading.format, cnet.scores(), cnet.steps[1].times) == ("npy", HEARD, (0.16, 0.24))


@pytest.mark.parametrize("array", [TEN.astype(">f4"), TEN.astype("f2")[None], np.asfortranarray(np.exp(TEN))])
def test_any_layout_of_the_array(array):
    assert heard(npy(array)) == HEARD


@pytest.mark.parametrize(
    "vocabulary",
    [
        "\r\n".join(LETTERS) + "\r\n\r\n",
        "\n".join(LETTERS).replace("|", " ").replace("<pad>", "[PAD]"),
        "\n".join(f"{token} {id}" for id, token in reversed(list(enumerate(LETTERS)))) + "\n  \n",
        "\n".join(f"{token} {id}" for id, token in enumerate(LETTERS)).replace("|", " "),
        "\n".join(f"{token}\t{-id}" for id, token in enumerate(LETTERS)),
    ],
)
def test_a_vocabulary_can_have_a_line_for_each_token(vocabulary):
    assert heard(npy(TEN), vocabulary) == HEARD


@pytest.mark.parametrize(
    ("data", "vocabulary", "message"),
    [
        (npy(TEN), None, "need the model's vocabulary"),
        (npy(np.array([{"a": 1}])), "a", "pickled objects, which are never loaded"),
        (npy(TEN.argmax(1)), "a", "int64 values"),
        (npy(TEN)[:-8], "a", "cut off"),
        (npy(TEN).replace(b"(6, 10), }" + b" " * 10, b"(60000000000, 10), }"), "a", "cut off"),
        (npy(TEN) * 2, "a", "more than one array"),
        (npy(TEN)[:20], "a", "header is damaged"),
        (npy(TEN), '{"eng": {"a": 0}}', "vocab: expected"),
        (npy(TEN), "e 9000\nt 800", "no token has id 0"),
        (npy(TEN), "<pad>\ntwo words", "one token a line"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_refusals(data, vocabulary, message):
    with pytest.raises(InputError, match=message):
        heard(data, vocabulary)
