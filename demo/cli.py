"""The `cnet-demo` command."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from demo.export import checked_talk, export
from tracker.cli.common import check_writable, print_any_word, progress_bar
from tracker.errors import InputError
from tracker.storage import write_whole

APP_SCRIPT = Path(__file__).with_name("app.py")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _commands() -> None:
    """Inspect a cnet tracker in the browser. With no command, `serve` runs."""


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def serve(
    context: typer.Context,
    model: Annotated[str | None, typer.Option(help="A shipped model's name, or a model file.")] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="M", help="FILE.py:FUNCTION or predictions, for Compare and Corpus. Repeatable."
        ),
    ] = None,
    talk: Annotated[Path | None, typer.Option(metavar="FILE", help="A talk, for the Present page.")] = None,
) -> None:
    """Start the app. Other options, such as --server.port 8600, go to Streamlit."""
    from streamlit.web.cli import main as streamlit

    from demo.workspace.resources import (
        MODEL_VARIABLE,
        RIVALS_VARIABLE,
        TALK_VARIABLE,
        shared_model,
        start_model,
    )
    from tracker.rivals import is_rival, load_tracker

    # The inspector needs a network, so any other tracker stands beside the default.
    rivals = [*(against or ()), *[model or ""] * is_rival(model or "")]
    for each in rivals:
        load_tracker(each)
    if rivals:
        os.environ[RIVALS_VARIABLE] = "\n".join(rivals)
    if model is not None and model not in rivals:
        os.environ[MODEL_VARIABLE] = model
    if talk is not None:
        checked_talk(talk)
        os.environ[TALK_VARIABLE] = str(talk.resolve())
    # A bad model is refused here and not in the browser, and the first visitor does not wait for torch.
    shared_model(start_model())
    streamlit(["run", str(APP_SCRIPT), *context.args], prog_name="streamlit")


@app.command("new-talk")
def new_talk(path: Annotated[Path, typer.Argument(metavar="FILE.md")]) -> None:
    """Write the stock talk, to start your own from."""
    from demo.workspace.talks.files import STOCK

    if path.exists():
        raise InputError("it exists already; name a new file", file=str(path))
    check_writable(path)
    write_whole(path, STOCK.read_bytes())


app.command()(export)


def main() -> None:
    print_any_word()
    arguments = sys.argv[1:]
    names = {command.name or getattr(command.callback, "__name__", "") for command in app.registered_commands}
    if not arguments or arguments[0] not in {*names, "--help"}:
        arguments = ["serve", *arguments]
    try:
        with progress_bar():
            app(arguments, prog_name="cnet-demo")
    except (InputError, OSError) as error:
        sys.exit(f"cnet-demo: {error}")


if __name__ == "__main__":
    main()
