"""Tables in text, with commas, semicolons, tabs, bars or spaces between the cells."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice, pairwise, product
from typing import Literal

from tracker import limits
from tracker.dialog import Dialog, Turn
from tracker.dialog.acts import format_acts
from tracker.errors import InputError
from tracker.formats import subtitles
from tracker.formats.core import Format, Job, Source, Utterance, Writer
from tracker.formats.core.labels import format_goals, format_requests
from tracker.formats.core.numbers import is_number, written
from tracker.formats.core.tables import (
    COLUMNS,
    NOTHING,
    REQUIRED,
    Row,
    as_text,
    find_columns,
    read_table,
    required_columns,
)

_SEPARATORS = (",", ";", "\t", "|", " ")
_NOTATION = re.compile(r"\w+:\s|#\s.*\w \w")
_NAME = re.compile(r"\s?[^\W\d]\D{0,30}|")
_LIST_HEADER = re.compile(r"sentence|text|transcript|hyp|rank|^(?:n|no|nr|id)?\W", re.IGNORECASE)
_TITLE_ROWS = 20


def recognises(source: Source) -> bool:
    return not source.is_json and not subtitles.FORMAT.recognises(source) and _layout(source) is not None


def read(job: Job) -> Iterator[Dialog | Utterance]:
    if (layout := _layout(job.source)) is None:
        raise InputError("no header was found; the table needs the columns step, word and score")
    return read_table(_rows(job.source, *layout), job.source.stem, job)


def write(dialogs: Sequence[Dialog]) -> str:
    rows = [row for dialog in dialogs for row in _dialog_rows(dialog)]
    used = {"system", *REQUIRED}.union(*rows)
    file = io.StringIO()
    # Spreadsheets in many countries also split at semicolons, which could set a formula free.
    risky = any(re.search(r"[;\t]", cell) for row in rows for cell in row.values())
    quoting: Literal[0, 1] = csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
    writer = csv.DictWriter(file, [it for it in COLUMNS if it in used], lineterminator="\n", quoting=quoting)
    writer.writeheader()
    writer.writerows({name: as_text(cell) for name, cell in row.items()} for row in rows)
    # Without the byte order mark, Excel misreads every letter outside ASCII.
    return file.getvalue() if file.getvalue().isascii() else "\ufeff" + file.getvalue()


def _layout(source: Source) -> tuple[str, str] | None:
    """The header's line and its separator."""
    lines = list(filterfalse(_NOTATION.match, source.head[:_TITLE_ROWS]))
    best = max(product(lines, _SEPARATORS), key=lambda pair: _fit(*pair), default=("", ","))
    return best if _fit(*best) > 1 else next(filter(None, map(_other_table, pairwise(lines))), None)


def _fit(line: str, separator: str) -> int:
    """A sentence can name two columns, so spaces need all three, and no other word."""
    required = required_columns(cells := next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
    is_clear = separator != " " or (required == 3 and len({*find_columns(cells).values()}) == len(cells))
    return required if is_clear else 0


def _other_table(lines: tuple[str, str]) -> tuple[str, str] | None:
    """A header of other names, so that the refusal can say which are missing. An n-best list has fewer."""
    for separator in _SEPARATORS[:3]:
        header, row = (next(csv.reader([line], delimiter=separator)) for line in lines)
        are_names = all(map(_NAME.fullmatch, header)) and len(header) == len(row) > 2
        is_list = len(header) == 3 and _LIST_HEADER.search(lines[0])
        if are_names and not is_list and any(map(is_number, row)):
            return lines[0], separator
    return None


def _rows(source: Source, header: str, separator: str) -> Iterator[Row]:
    start = next(number for number, line in source.lines() if line.startswith(header))
    numbered = islice(enumerate(re.finditer(r"[^\n]*\n|[^\n]+", source.text), 1), start - 1, None)
    lines = (_bounded(number, line[0], separator) for number, line in numbered)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    row_number = start
    try:
        for cells in reader:
            if reader.line_num + start - row_number > 1 and any(cell.count("\n") > 20 for cell in cells):
                raise InputError(f"row {row_number}: a quotation mark is not closed")
            # The rule under a Markdown table's header is no row.
            if "---" not in (joined := "".join(cells)) or joined.strip("-:|+ "):
                yield row_number, cells
            row_number = start + reader.line_num
    except csv.Error:
        raise InputError(f"row {row_number}: a quotation mark is not closed, or a cell is too long") from None


def _bounded(number: int, line: str, separator: str) -> str:
    if len(line) > limits.LINE_LENGTH.most:
        raise limits.LINE_LENGTH.exceeded().at(f"row {number}")
    return line.strip(" \n") + "\n" if separator == " " else line


def _turn_cells(turn: Turn, index: int) -> dict[str, str]:
    cells = {
        "system": format_acts(turn.acts) if turn.acts or index == 0 else None,
        "prompt": turn.system_text or None,
        "transcript": turn.transcript,
        "goals": None if turn.goals is None else format_goals(turn.goals),
        "requests": None if turn.requests is None else format_requests(turn.requests),
    }
    return {name: text or NOTHING for name, text in cells.items() if text is not None}


def _dialog_rows(dialog: Dialog) -> Iterator[dict[str, str]]:
    for index, turn in enumerate(dialog.turns):
        rows = []
        for number, step in enumerate(turn.cnet.steps, 1):
            times = dict(zip(("start", "end"), map(written, step.times or ()), strict=False))
            for each in step.hypotheses:
                rows.append({"step": str(number), "word": each.word, "score": written(each.score), **times})
        first, *others = rows or [{}]
        for row in (first | _turn_cells(turn, index), *others):
            yield {"dialog": dialog.id, "turn": str(index + 1), **row}


_WRITER = Writer(write, "csv", "everything but a dialog's source")
FORMAT = Format("csv", "Table", recognises, read, writer=_WRITER)
