"""FILE and the options for reading it, shared by every command that reads one."""

import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from tracker.cli.common import progress_bars, progress_if_slow
from tracker.formats import Reading, ScoreDomain, read_file
from tracker.speech import POCKETSPHINX, Domain, Listener
from tracker.speech.hub import Download


def _option(help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel="Reading FILE", show_default=False
    )


def _file_parameters(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Cnets, lattices, n-best lists, CTC frames or sound.")
    ],
    format: Annotated[
        str | None, _option("Read it as this format, whatever it looks like.", metavar="NAME")
    ] = None,
    words: Annotated[Path | None, _option("The words.txt for a file of word ids.")] = None,
    scores: Annotated[
        list[Path] | None, _option("An n-best list's scores. Repeat it to add files of costs.")
    ] = None,
    reference: Annotated[
        Path | None, _option("Transcripts, as Kaldi's text or trn, or a label.json.")
    ] = None,
    vocabulary: Annotated[Path | None, _option("The tokens for a .npy file of CTC frames.")] = None,
    recogniser: Annotated[
        str | None,
        _option(
            "For sound: pocketsphinx, or a Whisper or CTC model's Hugging Face name or folder.",
            metavar="NAME",
        ),
    ] = None,
    language: Annotated[str | None, _option("What Whisper hears. By default, en.", metavar="CODE")] = None,
    model: Annotated[
        str | None, _option("For sound: the tracker whose words to listen for.", metavar="M")
    ] = None,
    acoustic_scale: Annotated[float | None, _option("The weight of a lattice's acoustic scores.")] = None,
    word_penalty: Annotated[float | None, _option("The log score that a lattice adds for each word.")] = None,
    frame_length: Annotated[float | None, _option("Seconds in a frame of a Kaldi lattice or of CTC.")] = None,
    score_domain: Annotated[ScoreDomain | None, _option("What the scores are.", metavar="DOMAIN")] = None,
    score_scale: Annotated[float | None, _option("The factor for an n-best list's log scores.")] = None,
    normalise: Annotated[bool | None, _option("Divide a SRILM mesh's scores by its total.")] = None,
    keep_ids: Annotated[bool, _option("Keep word ids, or write them --to kaldi.", "--keep-ids")] = False,
    encoding: Annotated[str | None, _option("The text encoding, such as cp1250.", metavar="NAME")] = None,
    system: Annotated[str | None, _option("System acts for turns that have none.", metavar="ACTS")] = None,
    dialog: Annotated[
        list[str] | None, _option("Only this dialog or utterance. Repeatable.", metavar="ID")
    ] = None,
    join: Annotated[bool, _option("Join the utterances as the turns of one dialog.", "--join")] = False,
) -> None:
    """Only the signature is used."""


def reads_file(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE and the reading options in place of its first parameter, which gets the Reading.

    If that parameter can be None, FILE can be left out.
    """
    shared = inspect.signature(_file_parameters).parameters
    first, *own = inspect.signature(command, eval_str=True).parameters.values()
    file, *options = shared.values()
    if isinstance(None, first.annotation):
        file = file.replace(default=None)
    options = [each for each in options if each.name not in {parameter.name for parameter in own}]
    parameters = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in (file, *own, *options)]

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        model = arguments["model"]
        chosen = {each.name: arguments.pop(each.name) for each in (file, *options)}
        chosen.pop("model", None)
        if chosen["file"] is None:
            return command(None, **arguments)
        listener = Listener(
            chosen.pop("recogniser") or POCKETSPHINX,
            chosen.pop("language"),
            functools.partial(_domain_of, model) if model else None,
            _download,
        )
        with progress_if_slow():
            reading = read_file(chosen.pop("file"), listener=listener, **chosen)
            _report_assumptions(reading, chosen)
            return command(reading, **arguments)

    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _domain_of(model: str) -> Domain | None:
    from tracker.model import load_model

    return Domain.of(load_model(model))


def _download(name: str) -> None:
    """At a terminal the user is asked. In a script, naming the model is the request."""
    download = Download.of(name)
    question = f"Download {name} ({download.size}) from Hugging Face?"
    if sys.stdin.isatty() and sys.stderr.isatty() and not typer.confirm(question, default=True, err=True):
        return
    with progress_bars() as show:
        download.run(functools.partial(show, f"Downloading {name} ({download.size})"))


def _report_assumptions(reading: Reading, chosen: dict[str, Any]) -> None:
    for assumption in reading.assumptions:
        if assumption.option is None:
            print(f"note: {assumption.text}", file=sys.stderr)
        elif chosen.get(assumption.option) is None:
            print(f"note: {assumption.text} (--{assumption.option.replace('_', '-')})", file=sys.stderr)
