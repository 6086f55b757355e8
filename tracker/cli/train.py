"""`cnet-tracker train`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from msgspec.structs import asdict, replace

from tracker.cli.common import DataOption, check_writable, note, say
from tracker.cli.reading import reads_data
from tracker.corpora.datasets import OwnDialogs, ReadData, extra_dialogs, open_data
from tracker.corpora.inputs import Input
from tracker.corpora.values import read_values
from tracker.dialog.cleaning import Cleaning
from tracker.errors import InputError, flag, in_file, quoted
from tracker.experiments.plan import SHIPPED
from tracker.model.config import CellKind, NetworkConfig, Pooling
from tracker.training.own_domain import notes, own_recipe, own_sources
from tracker.training.recipe import Recipe

_RECIPE, _NETWORK = Recipe(), NetworkConfig()
_Settings = TypeVar("_Settings", Recipe, NetworkConfig, Cleaning)
_SOURCES = (Input.TRANSCRIPT, Input.CNET, Input.NBEST, Input.FUSED)


@reads_data
def train(
    read: ReadData,
    context: typer.Context,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL.safetensors", help="The model file.")
    ],
    data: DataOption = None,
    values: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help='For a dialog file, each slot\'s full list: {"slot": ["value", …]}.'
        ),
    ] = None,
    extra: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="More labelled dialogs, such as WOZ's. It can be repeated."),
    ] = None,
    like: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Start from this shipped model's recipe; options change it."),
    ] = None,
    start_from: Annotated[
        str | None,
        typer.Option("--from", metavar="M", help="Fine-tune this model on the dialog file of --data."),
    ] = None,
    seed: int = _RECIPE.seed,
    cell: Annotated[CellKind, typer.Option(case_sensitive=False)] = _NETWORK.cell,
    bidirectional: Annotated[
        bool, typer.Option("--bidirectional", help="Also read each turn backwards.")
    ] = False,
    pooling: Annotated[Pooling, typer.Option(case_sensitive=False)] = _NETWORK.pooling,
    threshold: Annotated[float, typer.Option(help="Prune below this score.")] = _RECIPE.cleaning.threshold,
    best_path: Annotated[
        bool, typer.Option("--best-path", help="Read only the best path of a cnet.")
    ] = False,
    embedding: Annotated[int, typer.Option(help="The embedding's size.")] = _NETWORK.embedding,
    dense: Annotated[int, typer.Option(help="The dense layer's size.")] = _NETWORK.dense,
    state: Annotated[int, typer.Option(help="The state's size.")] = _NETWORK.state,
    combination: Annotated[int, typer.Option(help="The combination layer's size.")] = _NETWORK.combination,
    value_match: Annotated[
        bool | None, typer.Option(help="Also score each value by its words. On for a dialog file.")
    ] = None,
    system_words: Annotated[
        bool | None, typer.Option(help="Read the system's words, not its acts. On where a file has no acts.")
    ] = None,
    score_power: Annotated[
        float, typer.Option(help="Pool by this power of the score.")
    ] = _NETWORK.score_power,
    sources: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Of transcript, cnet, nbest and fused. By default, the first two."),
    ] = None,
    epochs: int = _RECIPE.epochs,
    batch_size: Annotated[int, typer.Option(help="Dialogs a batch.")] = _RECIPE.batch_size,
    learning_rate: Annotated[float, typer.Option(help="The schedule's peak.")] = _RECIPE.learning_rate,
    swap_rate: Annotated[
        float, typer.Option(help="The share of dialogs with renamed values.")
    ] = _RECIPE.swap_rate,
    insert_rate: Annotated[
        float, typer.Option(help="The share that get a value inserted.")
    ] = _RECIPE.insert_rate,
    generated: Annotated[
        int, typer.Option(help="Generated restaurant dialogs to add to each batch.")
    ] = _RECIPE.generated,
    with_dev: Annotated[
        bool, typer.Option("--with-dev", help="Train on dev too, and keep the last epoch.")
    ] = False,
    device: Annotated[str, typer.Option(help="cpu, cuda, cuda:1, mps…")] = "cpu",
) -> None:
    """Train a tracker on DSTC2 or on a labelled dialog file. The defaults on DSTC2 give cnet-gru.

    A dialog file has a smaller and quicker recipe of its own, in place of the defaults shown here.
    After an interruption, the same command goes on from the last finished epoch.
    """
    from tracker.model.files import save_model
    from tracker.training import loop

    loop.use_one_thread()
    arguments = locals()
    given = {name: arguments[name] for name in context.params.keys() & arguments if _was_given(context, name)}
    if start_from is not None:
        _fine_tune(read, start_from, data, values, output, given)
        return
    if sources is not None:
        given["sources"] = _parse_sources(sources)
    if best_path:
        given["best_path_only"] = True
    start = _shipped_recipe(like or "cnet-gru")
    recipe = _with_options(start, given)
    if values and not (data and data.is_file()):
        raise InputError("--values is for a dialog file; name one with --data")
    check_writable(output, data, values, *(extra or ()))
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    labelled = open_data(data, read_values(values) if values else None, read)
    if isinstance(labelled, OwnDialogs):
        start = replace(start, sources=own_sources(labelled)) if like else own_recipe(labelled)
        recipe = _with_options(start, given)
        for text in notes(labelled, recipe):
            note(f"note: {text}")
    more = [each for path in extra or () for each in extra_dialogs(path, labelled.ontology, note, read)]
    if not more and start.generated:
        note(f"note: {like} also read WOZ 2.0's train split; give it with --extra")

    def report(epoch: loop.EpochReport) -> None:
        dev = "" if epoch.dev_accuracy is None else f"  dev joint accuracy {epoch.dev_accuracy:.4f}"
        kept = "  (best so far)" if dev and epoch.is_best else ""
        note(f"epoch {epoch.epoch:3}/{recipe.epochs}  loss {epoch.loss:.4f}{dev}{kept}")

    model = loop.train(
        labelled, recipe, extra=more, device=device, checkpoint_path=checkpoint, on_epoch=report
    )
    save_model(model, output)
    checkpoint.unlink()
    say(f"{output}: {model.info.description}")


def _fine_tune(
    read: ReadData, start: str, data: Path | None, values: Path | None, output: Path, given: Mapping[str, Any]
) -> None:
    from tracker.model.files import load_model, save_model
    from tracker.training.tuning import tune

    settings = {name: given[name] for name in ("seed", "epochs", "learning_rate") if name in given}
    if unused := given.keys() - {*settings, "start_from", "data", "values", "output"}:
        raise InputError(
            f"{flag(min(unused))} is for a new model, and --from keeps the network that it is given"
        )
    if not (data and data.is_file()):
        raise InputError("--from needs a labelled dialog file; name one with --data")
    _changed(_RECIPE, settings)
    check_writable(output, data, values, start)
    model, dialogs = load_model(start), read(data)
    with in_file(data):
        listed = read_values(values) if values else None
        tuning = tune(model, dialogs, listed, name=output.name, **settings)
    save_model(tuning.model, output)
    say(f"{output}: {tuning.model.info.description}", *tuning.sentences())


def _was_given(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"


def _shipped_recipe(name: str) -> Recipe:
    singles = {each: recipes[0] for each, recipes in SHIPPED.items() if len(recipes) == 1}
    if name.lower() not in singles:
        raise InputError(f"--like: {quoted(name)} is not one of {', '.join(singles)}")
    return singles[name.lower()]


def _with_options(recipe: Recipe, given: Mapping[str, Any]) -> Recipe:
    parts = {"network": _changed(recipe.network, given), "cleaning": _changed(recipe.cleaning, given)}
    return _changed(recipe, {**given, **parts})


def _changed(settings: _Settings, given: Mapping[str, Any]) -> _Settings:
    """With each field that has an option of its name set from that option."""
    return type(settings)(**{name: given.get(name, value) for name, value in asdict(settings).items()})


def _parse_sources(text: str) -> tuple[Input, ...]:
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in _SOURCES:
            raise InputError(f"--sources: {quoted(name)} is not one of {', '.join(_SOURCES)}")
    return tuple(map(Input, names))
