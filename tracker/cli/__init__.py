"""The `cnet-tracker` command. Each subcommand has a module, and imports torch only when it runs."""

import gc
import os
import sys

import typer

from tracker.cli.chat import chat
from tracker.cli.common import print_any_word, progress_bar
from tracker.cli.convert import convert
from tracker.cli.corrupt import corrupt
from tracker.cli.download import download
from tracker.cli.evaluate import evaluate, score
from tracker.cli.experiments import experiments
from tracker.cli.explain import explain
from tracker.cli.simulate import simulate
from tracker.cli.track import track
from tracker.cli.train import train
from tracker.errors import InputError

app = typer.Typer(
    help="Track dialog states from confusion networks.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    track,
    chat,
    convert,
    explain,
    corrupt,
    download,
    train,
    evaluate,
    score,
    simulate,
    experiments,
):
    app.command()(command)


def main() -> None:
    # The matrices are small: more threads only get in each other's way.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # Importing torch and reading a corpus make millions of objects, and almost no garbage.
    gc.set_threshold(500_000)
    print_any_word()
    try:
        with progress_bar():
            app()
    except InputError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
