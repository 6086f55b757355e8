"""A file's content, as bytes, text, lines or JSON."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path, PurePath
from typing import Self

from tracker import limits
from tracker.dialog.words import INVISIBLE
from tracker.errors import InputError, in_file
from tracker.formats.core.json_values import json_start, outline, parse_json

# What is not Unicode is read as Excel and Notepad write it in the West. Detectors misjudge short files.
_WESTERN = "cp1252"
_GZIP_MAGIC = b"\x1f\x8b"
_FILLED_LINE = re.compile(r"\S[^\n]*")
_FENCE = re.compile(r"\s*+```\w*+ *+\n")
_HEAD_LINES, _HEAD_WIDTH, TITLE_LINES = 50, 2_000, 5


def _as_western(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError) or error.encoding != "utf-8":
        raise error
    return error.object[error.start : error.end].decode(_WESTERN), error.end


codecs.register_error(_WESTERN, _as_western)


class Source:
    """`data` is already gunzipped. The name labels messages and utterances, and never decides the format."""

    def __init__(self, name: str, data: bytes, encoding: str | None = None) -> None:
        self.name, self.encoding = name, encoding
        with in_file(name):
            self.data = _gunzip(data) if data.startswith(_GZIP_MAGIC) else data
            limits.FILE_BYTES.check(len(self.data))

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Self:
        try:
            with Path(path).open("rb") as file:
                return cls(str(path), file.read(limits.FILE_BYTES.most + 1))
        except OSError as error:
            raise InputError((error.strerror or "cannot be read").lower(), file=str(path)) from None

    @property
    def stem(self) -> str:
        return PurePath(self.name.removesuffix(".gz")).stem

    @cached_property
    def decoded(self) -> tuple[str, str]:
        """The text, and the code page that was assumed for it, if any."""
        encoding = self.encoding or json.detect_encoding(self.data)
        try:
            text = self.data.decode(encoding, "strict" if self.encoding else _WESTERN)
        except UnicodeError:
            text = "\0"
        if "\0" in text:
            kind = f"the encoding {self.encoding}" if self.encoding else "a usual encoding"
            raise InputError(f"this is not text in {kind}", "encoding")
        is_western = encoding == "utf-8" and len(text.encode()) > len(self.data)
        text = _unfenced(text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
        # JSON is left as it is, so that a dialog file holds any word.
        is_left = text.isascii() or json_start(text) is not None
        return text if is_left else INVISIBLE.sub("", text), _WESTERN * is_western

    @property
    def text(self) -> str:
        """Every line ends in `\\n`, and there is no byte order mark."""
        return self.decoded[0]

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line, stripped, with its number from 1. Blank lines are included."""
        text, start = self.text, 0
        limits.LINES.check(count := text.count("\n"))
        for number in range(1, count + 2):
            end = text.find("\n", start) if number <= count else len(text)
            if end - start > limits.LINE_LENGTH.most:
                raise limits.LINE_LENGTH.exceeded().at(f"line {number}")
            if start < len(text):
                yield number, text[start:end].strip()
            start = end + 1

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        """The whitespace-separated fields of each line that has some, with its number."""
        return ((number, line.split()) for number, line in self.lines() if line)

    @cached_property
    def head(self) -> list[str]:
        """The starts of the first lines that are not blank, for recognising a format. Empty when binary."""
        try:
            lines = islice(_FILLED_LINE.finditer(self.text), _HEAD_LINES)
        except InputError:
            return []
        return [
            self.text[line.start() : min(line.end(), line.start() + _HEAD_WIDTH)].rstrip() for line in lines
        ]

    def title_lines(self, is_data: Callable[[str], object]) -> int | None:
        """How many lines of a title or a program's log stand above the data. None if no data follows."""
        return next((count for count, line in enumerate(self.head[: TITLE_LINES + 1]) if is_data(line)), None)

    def starts_with(self, is_data: Callable[[str], object]) -> bool:
        return self.title_lines(is_data) is not None

    @cached_property
    def is_json(self) -> bool:
        return bool(self.head) and json_start(self.text) is not None

    @cached_property
    def json(self) -> list[object]:
        """The JSON values in the file: one, or several in a log."""
        return parse_json(self.text)

    @cached_property
    def json_keys(self) -> set[str]:
        """Folded keys near the top of the JSON, such as `results.alternatives`. Empty if not JSON."""
        return outline(self.json) if self.is_json else set()


def _unfenced(text: str) -> str:
    """Text copied from a README brings its code fence along. The line numbers stay."""
    if (fence := _FENCE.match(text)) and (body := text[fence.end() :].rstrip()).endswith("\n```"):
        return "\n" * fence[0].count("\n") + body.removesuffix("```")
    return text


def _gunzip(data: bytes) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            return file.read(limits.FILE_BYTES.most + 1)
    except EOFError:
        raise InputError("the gzip data is cut off") from None
    except (OSError, zlib.error):
        raise InputError("the gzip data is damaged") from None
