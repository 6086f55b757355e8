"""Tables in Excel workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tracker import limits
from tracker.dialog import Dialog
from tracker.errors import InputError, at, quoted
from tracker.formats.core import Evidence, Format, Job, Source, Utterance
from tracker.formats.core.tables import Row, read_table, required_columns

_ZIP_MAGIC, _OLD_EXCEL_MAGIC = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_TITLE_ROWS = 20


def recognises(source: Source) -> bool:
    return source.data.startswith((_ZIP_MAGIC, _OLD_EXCEL_MAGIC))


def read(job: Job) -> Iterator[Dialog | Utterance]:
    if job.source.data.startswith(_OLD_EXCEL_MAGIC):
        raise InputError(
            "this is an old .xls workbook, or one with a password; save it as plain .xlsx or .csv"
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = _sheets(job.source.data)
    except InputError:
        raise
    except Exception:  # zipfile, the XML parser and openpyxl each have many ways to fail on a damaged file
        raise InputError("the workbook is cut off or damaged") from None
    for title in [title for title, rows in sheets.items() if not rows]:
        job.assume(f"The sheet {quoted(title)} is skipped, as it has no header with step, word and score.")
        del sheets[title]
    if not sheets:
        raise InputError("no sheet has a header with the columns step, word and score")
    for title, rows in sheets.items():
        with at(f"sheet {quoted(title)}"):
            yield from read_table(rows, job.source.stem if len(sheets) == 1 else title, job)


def _sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each sheet that is not blank, from its header on. With no header, none."""
    from openpyxl import load_workbook  # slow to import, and most files are not workbooks

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never gives more of a member than its stated size.
        limits.WORKBOOK_BYTES.check(sum(member.file_size for member in archive.infolist()))
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(
                "this zip archive is not an Excel workbook; unpack it, or save the table as .xlsx"
            )
        has_formulas = any(_FORMULA.search(archive.read(member)) for member in archive.infolist())
    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
    sheets, budget = {}, limits.ROWS.most
    for sheet in values.worksheets:
        rows = _cells(sheet)
        if formulas:
            # A formula that no spreadsheet has worked out yet has no value, and stays text.
            pairs = zip(rows, _cells(formulas[sheet.title]), strict=True)
            rows = (tuple(b if a is None else a for a, b in zip(*pair, strict=True)) for pair in pairs)
        filled: list[Row] = []
        row_number = 0
        for row_number, row in enumerate(islice(rows, budget + 1), 1):
            if row.count(None) < len(row):
                filled.append((row_number, _texts(row)))
        if (budget := budget - row_number) < 0:
            raise limits.ROWS.exceeded()
        headers = [n for n, (_, cells) in enumerate(filled[:_TITLE_ROWS]) if required_columns(cells) > 1]
        if filled:
            sheets[sheet.title] = filled[headers[0] :] if headers else []
    return sheets


def _cells(sheet: Any) -> Iterator[tuple[object, ...]]:
    sheet.reset_dimensions()
    return map(tuple, sheet.iter_rows(values_only=True, max_col=limits.COLUMNS.most))


def _texts(row: tuple[object, ...]) -> list[str]:
    texts = ["" if value is None else str(value) for value in row]
    while texts and not texts[-1]:
        texts.pop()
    return texts


FORMAT = Format("xlsx", "Excel table", recognises, read, Evidence.MAGIC_BYTES)
