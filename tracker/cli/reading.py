"""FILE and the options for reading it, shared by every command that reads one."""

import functools
import inspect
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tracker.cli.common import check_writable, note
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.errors import flag, in_file, quoted
from tracker.formats import Reading, ScoreDomain, read_file
from tracker.speech import Domain, Listener
from tracker.speech.hub import Download

if TYPE_CHECKING:
    from tracker.model import Model


_FOR_ONE_RECORDING = ("file", "vocabulary", "recogniser", "language", "model")


def _option(help: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel="Reading files", show_default=False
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
            "For sound: pocketsphinx, or a Whisper or CTC model's Hugging Face name or folder. "
            "By default, whisper-base once it is downloaded.",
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
    speaker: Annotated[
        str | None, _option("The speaker or channel that is the user. It makes a dialog.", metavar="ID")
    ] = None,
    join: Annotated[bool, _option("Join the utterances as the turns of one dialog.", "--join")] = False,
) -> None:
    """Only the signature is used."""


def reads_file(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE and the reading options in place of its first parameter, which gets the Reading.

    If that parameter can be None, FILE can be left out.
    """
    first, *own = inspect.signature(command, eval_str=True).parameters.values()
    file, *options = _shared_beside(own)

    def run(**arguments: Any) -> None:
        model = arguments["model"]
        chosen = {each.name: arguments.pop(each.name) for each in (file, *options)}
        chosen.pop("model", None)
        if chosen["file"] is None:
            return command(None, **arguments)
        listener = Listener(
            chosen.pop("recogniser") or "",
            chosen.pop("language"),
            functools.partial(_domain_of, model) if model else None,
            _download,
            _download if _at_a_terminal() else None,
        )
        return command(_read(chosen.pop("file"), listener=listener, **chosen), **arguments)

    given = file.replace(default=None) if isinstance(None, first.annotation) else file
    return _signed(run, command, [given, *own, *options])


def reads_data(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the reading options in place of its first parameter, which gets a function to read with.

    They are for the file of --data. Other files get them only where --data is DSTC2.
    """
    _, *own = inspect.signature(command, eval_str=True).parameters.values()
    options = [each for each in _shared_beside(own) if each.name not in _FOR_ONE_RECORDING]

    def run(**arguments: Any) -> None:
        chosen, data = {each.name: arguments.pop(each.name) for each in options}, arguments["data"]
        if output := arguments.get("output") or arguments.get("trackfile"):
            check_writable(output, chosen["reference"], chosen["words"], *(chosen["scores"] or ()))

        def read(path: Path) -> Sequence[Dialog]:
            is_other = data and data.is_file() and path != data
            dialogs = _read(path, f"{path}: ", **({} if is_other else chosen)).dialogs
            turns = [turn.goals is None for dialog in dialogs for turn in dialog.turns]
            if any(turns) and not all(turns):
                share = f"{sum(turns):,} of its {len(turns):,} turns"
                note(f"note: {path}: With no gold goals, {share} are neither learnt from nor scored.")
            return dialogs

        return command(read, **arguments)

    return _signed(run, command, [*own, *options])


def _shared_beside(own: Sequence[inspect.Parameter]) -> list[inspect.Parameter]:
    shared = inspect.signature(_file_parameters).parameters
    return [shared[name] for name in shared if name not in {each.name for each in own}]


def _signed(
    run: Callable[..., None], command: Callable[..., None], parameters: Sequence[inspect.Parameter]
) -> Callable[..., None]:
    parameters = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in parameters]
    functools.update_wrapper(run, command)
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _read(path: Path, prefix: str = "", **chosen: Any) -> Reading:
    reading = read_file(path, **chosen)
    for text, option, _ in reading.assumptions:
        if option is None or chosen.get(option) is None:
            note(f"note: {prefix}{text}" + (f" ({flag(option)})" if option else ""))
    return reading


def as_saved(reading: Reading | None, model: str | None, threshold: float | None) -> tuple["Model", Cleaning]:
    """The model and cleaning that a dialog file was saved with, unless the options say otherwise."""
    from tracker.model import DEFAULT_MODEL, load_model, shipped_models
    from tracker.model.interventions import from_data

    setup = reading.setup if reading else None
    if reading is None or setup is None:
        return (loaded := load_model(model or DEFAULT_MODEL)), loaded.cleaning_for(threshold)
    is_shipped, saved = setup.model in shipped_models(), quoted(setup.model)
    loaded = load_model(model or (setup.model if is_shipped else DEFAULT_MODEL))
    with in_file(reading.name):
        if setup.model in (loaded.name, f"{loaded.name} (uploaded)", f"{loaded.name}.safetensors"):
            loaded = loaded.intervene(*from_data(setup.interventions))
        elif model is None:
            note(
                f"warning: It was saved with {saved}, which is not shipped. This is {loaded.name}. (--model)"
            )
        cleaning = loaded.cleaning_for(threshold, setup.cleaning)
    if (model is None and is_shipped and setup.model != DEFAULT_MODEL) or loaded.interventions:
        note(f"note: As it was saved: {'; '.join(map(str, (loaded.name, *loaded.interventions)))}.")
    return loaded, cleaning


def _domain_of(model: str) -> Domain | None:
    from tracker.model import load_model
    from tracker.rivals import is_rival

    return None if is_rival(model) else Domain.of(load_model(model))


def _download(name: str) -> None:
    """At a terminal the user is asked. In a script, naming the model is the request."""
    download = Download.of(name)
    question = f"Download {name} ({download.size}) from Hugging Face?"
    if not _at_a_terminal() or typer.confirm(question, default=True, err=True):
        download.run()


def _at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()
