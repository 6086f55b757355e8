"""Options and output that several commands share."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import Progress, TaskID

from tracker.errors import InputError
from tracker.phrasing import printable as printable
from tracker.progress import watching

ModelOption = Annotated[
    str, typer.Option("--model", metavar="M", help="A shipped model's name, or the path of a model file.")
]
ThresholdOption = Annotated[
    float | None,
    typer.Option(help="Prune hypotheses below this score. By default, as the model was trained."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DataOption = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="DSTC2's archives or their content. By default $DSTC2_DIR, then where `download` saves.",
    ),
]


def print_json(result: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(result) + b"\n")


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def print_any_word() -> None:
    """Redirected output is UTF-8, whatever the system's code page. A console escapes what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def check_writable(path: Path, *inputs: Path | str | None) -> None:
    """Before long work, so that neither its result nor one of its `inputs` is lost."""
    if path.is_dir():
        raise InputError(f"{path}: this is a folder; name a file to write")
    if path.is_file() and any(each and Path(each).is_file() and path.samefile(each) for each in inputs):
        raise InputError(f"{path}: this is an input, and another kind of file would replace it; name another")
    path.parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def progress_bars() -> Iterator[Callable[[str, float], None]]:
    """Gives a function of a description and a fraction, which draws one bar for each description."""
    console = Console(stderr=True)
    tasks: dict[str, TaskID] = {}
    with Progress(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bars:

        def show(description: str, fraction: float) -> None:
            if description not in tasks:
                if not console.is_terminal:
                    note(f"{description}…")
                for finished in tasks.values():
                    bars.update(finished, visible=False)
                tasks[description] = bars.add_task(description, total=1)
            bars.update(tasks[description], completed=fraction, visible=True)

        yield show


@contextmanager
def progress_if_slow() -> Iterator[None]:
    """Around work that is quick unless its input is very long. A bar is there only while it moves."""
    with ExitStack() as bars:
        show = None

        def on_progress(description: str, fraction: float) -> None:
            nonlocal show
            if fraction < 1:
                show = show or bars.enter_context(progress_bars())
                show(description, fraction)
            else:
                show = None
                bars.close()

        with watching(on_progress):
            yield
