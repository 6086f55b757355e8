"""`cnet-tracker convert`."""

import gzip
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from tracker.cli.common import OutputOption, check_writable, note
from tracker.cli.reading import reads_file
from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.formats import Reading, dialog_file, write, writers
from tracker.formats.core.symbols import with_ids
from tracker.storage import write_whole

# Extensions that promise a kind of file which is not written. Text can go under any other name.
_NOT_TEXT = {".xlsx", ".xls", ".ods", ".pdf", ".png", ".wav", ".flac", ".npy", ".zip", ".safetensors"}
_NOT_WRITTEN = {".slf", ".lat", ".plf", ".scf", ".ctm", ".trn", ".tsv", ".nbest", ".html", ".svg", ".xml"}

ToOption = Annotated[
    str | None,
    typer.Option(
        metavar="FORMAT", help="json, text, csv, srilm or kaldi. By default, what OUT's name says, or json."
    ),
]


@reads_file
def convert(
    reading: Reading,
    to: ToOption = None,
    output: OutputOption = None,
) -> None:
    """Write the cnets of FILE in another format, with their words and scores unchanged."""
    save(reading.dialogs, reading, output, to)


def save(dialogs: Sequence[Dialog], reading: Reading, output: Path | None, to: str | None = None) -> None:
    """Write dialogs that were made from `reading`."""
    if output is None:
        sys.stdout.buffer.write(_data(dialogs, reading, (to or "json").lower()))
        return
    to = format_for(output, to)
    data = _data(dialogs, reading, to)
    check_writable(output, reading, result=data if to == reading.format else b"")
    write_as_named(output, data)


def write_as_named(output: Path, data: bytes) -> None:
    write_whole(output, gzip.compress(data, mtime=0) if output.suffix.lower() == ".gz" else data)


def _data(dialogs: Sequence[Dialog], reading: Reading, to: str) -> bytes:
    if to == "kaldi" and (words := reading.options.words):
        if reading.options.keep_ids:
            dialogs = list(with_ids(dialogs, words))
        else:
            note("note: Words are written, but Kaldi's own programs read only their ids. (--keep-ids)")
    if to == "json" and reading.setup:
        return dialog_file.write(dialogs, reading.setup).encode()
    return write(dialogs, to).encode()


def format_for(output: Path, to: str | None = None) -> str:
    suffix = Path(output.name.lower().removesuffix(".gz")).suffix
    by_suffix = {f".{writer.extension}": name for name, writer in writers().items()}
    if suffix in _NOT_TEXT or (suffix in _NOT_WRITTEN and not to):
        raise InputError(
            f"{suffix} files are not written. End the name in one of {', '.join(sorted(by_suffix))}"
            + ("; spreadsheets open .csv" if suffix in (".xlsx", ".xls", ".ods") else ""),
            file=str(output),
        )
    return (to or by_suffix.get(suffix, "json")).lower()
