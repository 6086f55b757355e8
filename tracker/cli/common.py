"""Options and output that several commands share."""

import codecs
import io
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import Progress

from tracker.errors import InputError
from tracker.formats import Reading, Source
from tracker.phrasing import printable
from tracker.progress import watching

_TERM = re.compile(rb"(?P<number>(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?)|[A-Za-z\x80-\xff]++|[*?!+~^&]")

ModelOption = Annotated[
    str, typer.Option("--model", metavar="M", help="A shipped model's name, or the path of a model file.")
]
TrackerOption = Annotated[
    str,
    typer.Option(
        "--model",
        metavar="M",
        help="A model's name or file, keywords, FILE.py:FUNCTION, or predictions as JSON.",
    ),
]
SavedModelOption = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="M",
        help="A model's name or file. For track, any tracker. By default, the one that FILE was saved with.",
    ),
]
ThresholdOption = Annotated[
    float | None,
    typer.Option(help="Prune hypotheses below this score. By default, as the model was trained."),
]
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="OUT", help="Write here, not to standard output.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DataOption = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="DSTC2's archives or their content. By default $DSTC2_DIR, then where `download` saves.",
    ),
]


class Split(StrEnum):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


def print_json(result: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(result) + b"\n")


def say(*lines: str) -> None:
    """Results can hold a file's words, which must not drive the terminal. So can notes."""
    print(*map(printable, lines), sep="\n")


def note(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def print_any_word() -> None:
    """Redirected output is UTF-8, whatever the system's code page. A console escapes what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def check_writable(path: Path, *inputs: Path | str | Reading | None, result: bytes = b"") -> None:
    """Before any command writes. It may replace one of its `inputs` only by a `result` that holds it all."""
    if path.is_dir():
        raise InputError("this is a folder; name a file to write", file=str(path))
    is_input = path.is_file() and any(each.is_file() and path.samefile(each) for each in _paths(inputs))
    if is_input and (not result or _terms(Source.open(path).data) - _terms(result)):
        cause = "this is an input, and the result would not hold all that it does; name another file"
        raise InputError(cause, file=str(path))
    path.parent.mkdir(parents=True, exist_ok=True)


def _paths(inputs: Iterable[Path | str | Reading | None]) -> Iterator[Path]:
    for each in filter(None, inputs):
        if isinstance(each, Reading):
            yield from map(Path, (each.name, *(source.name for _, source in each.options.companions())))
        else:
            yield from (Path(each), Path(re.sub(r"(?<=\.py):\w+$", "", str(each))))


def _terms(data: bytes) -> Counter[bytes | float]:
    """A file's words, numbers and marks. Whatever a reader skips, such as a comment or a column, has some."""
    found = _TERM.finditer(data.removeprefix(codecs.BOM_UTF8))
    return Counter(float(each[0]) if each["number"] else each[0] for each in found)


@contextmanager
def progress_bar() -> Iterator[None]:
    """Around a whole command. A bar is there only while it moves, and off a terminal it is one note."""
    with ExitStack() as running:
        bar: Progress | None = None

        def show(description: str, fraction: float) -> None:
            nonlocal bar
            if fraction >= 1:
                bar = None
                running.close()
                return
            if bar is None:
                console = Console(stderr=True)
                bar = Progress(console=console, transient=True, redirect_stdout=False)
                bar.add_task(description, total=1)
                if console.is_terminal:
                    running.enter_context(bar)
                else:
                    note(f"{description}…")
            bar.update(bar.task_ids[0], completed=fraction)

        with watching(show):
            yield
