"""Short ways to read a file's content in a test. Those in files/ and cases/ were written for these tests."""

import io
import struct
from pathlib import Path

import pytest
from openpyxl import Workbook

from tracker.errors import InputError
from tracker.formats import ReadOptions, Source, read_bytes

FILES = Path(__file__).with_name("files")
CASES = Path(__file__).with_name("cases")
AWKWARD_WORDS = ("<img src=x onerror=alert(1)>", "**a**", "=1+1")


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def reading_of(content, **options):
    for name in ("words", "scores", "reference"):
        if name in options:
            options[name] = Source(f"{name}.txt", as_bytes(options[name]))
    return read_bytes(as_bytes(content), "file.ext", ReadOptions(**options))


def cnets_of(reading):
    """Each turn's steps, with scores to five places."""
    return [
        [{word: round(score, 5) for word, score in step.items()} for step in turn.cnet.scores()]
        for dialog in reading.dialogs
        for turn in dialog.turns
    ]


def cnets(content, **options):
    return cnets_of(reading_of(content, **options))


def assumed(reading):
    return {each.option: each.value for each in reading.assumptions if each.option}


def refusal(content, **options):
    with pytest.raises(InputError) as caught:
        reading_of(content, **options)
    return str(caught.value)


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def binary_sausage(key, steps, real="f"):
    def whole(value):
        return struct.pack("<bi", 4, value)

    def pair(id, score):
        return whole(id) + struct.pack(f"<b{real}", struct.calcsize(real), score)

    body = b"".join(whole(len(step)) + b"".join(pair(*each) for each in step) for step in steps)
    return f"{key} \0B".encode() + whole(len(steps)) + body
