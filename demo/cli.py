"""The `cnet-demo` command."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from demo.export import export
from tracker.cli.common import print_any_word
from tracker.errors import InputError

APP_SCRIPT = Path(__file__).with_name("app.py")

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _commands() -> None:
    """Inspect a cnet tracker in the browser. With no command, `serve` runs."""


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def serve(
    context: typer.Context,
    model: Annotated[str | None, typer.Option(help="A shipped model's name, or a model file.")] = None,
) -> None:
    """Start the app. Other options, such as --server.port 8600, go to Streamlit."""
    from streamlit.web.cli import main as streamlit

    from demo.workspace.resources import MODEL_VARIABLE, shared_model, start_model

    if model is not None:
        os.environ[MODEL_VARIABLE] = model
    # A bad model is refused here and not in the browser, and the first visitor does not wait for torch.
    shared_model(start_model())
    streamlit(["run", str(APP_SCRIPT), *context.args], prog_name="streamlit")


app.command()(export)


def main() -> None:
    print_any_word()
    arguments = sys.argv[1:]
    names = {command.name or getattr(command.callback, "__name__", "") for command in app.registered_commands}
    if not arguments or arguments[0] not in {*names, "--help"}:
        arguments = ["serve", *arguments]
    try:
        app(arguments, prog_name="cnet-demo")
    except InputError as error:
        sys.exit(f"cnet-demo: {error}")


if __name__ == "__main__":
    main()
