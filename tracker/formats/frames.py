"""A CTC model's frames, as `numpy.save` writes them, with its vocabulary in a second file."""

import io
import math
import re
from collections.abc import Iterator
from tokenize import TokenError

import msgspec
import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from tracker.dialog import Cnet
from tracker.dialog.ctc import FRAME_SECONDS, are_probabilities
from tracker.dialog.ctc_tokens import Vocabulary
from tracker.errors import InputError, in_file, quoted
from tracker.formats.core import Evidence, Format, Job, Source, Utterance

_JSON = re.compile(r'\s*(\{\s*"|\[\s*")')
_WITH_ID = re.compile(r"(.*?)[ \t]+(\d+)\s*")
# SentencePiece lists each piece with its score, in the order of their ids.
_WITH_SCORE = re.compile(r"(\S+)\t-?[\d.e+-]+\s*")


def is_frames(source: Source) -> bool:
    return source.data.startswith(npy.MAGIC_PREFIX)


def read(job: Job) -> Iterator[Utterance]:
    frames = _array(job.source.data)
    if job.options.vocabulary is None:
        raise InputError("CTC frames need the model's vocabulary, such as its vocab.json", "vocabulary")
    with in_file(job.options.vocabulary.name):
        vocabulary = _vocabulary(job.options.vocabulary.text)
    seconds = FRAME_SECONDS if job.options.frame_length is None else job.options.frame_length
    cnet = Cnet.from_ctc(frames, vocabulary, frame_length=seconds)
    scores = "probabilities" if are_probabilities(frames) else "natural logs or logits"
    job.assume(f"The frames hold {scores}. Each word's score is summed over its alignments.")
    job.assume(f"A frame lasts {seconds:g} s.", "frame_length", seconds)
    yield Utterance("", cnet)


def _array(data: bytes) -> NDArray[np.floating]:
    """The header is checked first, so nothing is unpickled, and a false shape takes no memory."""
    file = io.BytesIO(data)
    try:
        read_header = npy.read_array_header_1_0 if npy.read_magic(file)[0] == 1 else npy.read_array_header_2_0
        shape, by_columns, dtype = read_header(file)
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError):
        raise InputError("this is not a .npy file, or its header is damaged") from None
    if dtype.kind != "f":
        holds = "pickled objects, which are never loaded" if dtype.hasobject else f"{dtype} values"
        raise InputError(f"the array holds {holds}; save one utterance's scores as floats, frames × tokens")
    promised, present = math.prod(shape) * dtype.itemsize, len(data) - file.tell()
    if promised != present or min(shape, default=0) < 0:
        fault = "is cut off" if promised > present else "holds more than one array"
        raise InputError(f"the file {fault}: its header promises {promised:,} bytes, and {present:,} follow")
    return np.frombuffer(data, dtype, offset=file.tell()).reshape(shape, order="F" if by_columns else "C")


def _vocabulary(text: str) -> Vocabulary:
    """JSON's list of tokens or their ids, or a line for each token, with or without its id."""
    if _JSON.match(text):
        try:
            listed: Vocabulary = msgspec.json.decode(text, type=list[str] | dict[str, int])
        except msgspec.DecodeError as error:
            raise InputError(f'expected ["a", "b", …] or {{"a": 0, "b": 1, …}}: {error}') from None
        return listed
    lines = [line for line in text.split("\n") if line]
    with_ids = [match for line in lines if (match := _WITH_ID.fullmatch(line))]
    if with_ids and len(with_ids) == sum(not line.isspace() for line in lines):
        return {match[1] or " ": int(match[2]) for match in with_ids}
    tokens = [match[1] if (match := _WITH_SCORE.fullmatch(line)) else line.strip() or " " for line in lines]
    for token in tokens:
        if len(token.split()) > 1:
            raise InputError(f"expected one token a line, each with its id or none, not {quoted(token)}")
    return tokens


FORMAT = Format("npy", "CTC frames", is_frames, read, Evidence.MAGIC_BYTES)
