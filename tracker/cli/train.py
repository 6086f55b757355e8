"""`cnet-tracker train`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tracker.cli.common import DataOption, check_writable, note, progress_bars
from tracker.corpora.datasets import OwnDialogs, open_data
from tracker.corpora.inputs import Input
from tracker.dialog.cleaning import Cleaning
from tracker.errors import InputError, quoted
from tracker.model.config import CellKind, NetworkConfig, Pooling
from tracker.training.recipe import Recipe

if TYPE_CHECKING:
    from tracker.training.loop import EpochReport

_RECIPE, _NETWORK = Recipe(), NetworkConfig()
_SOURCES = (Input.TRANSCRIPT, Input.CNET, Input.NBEST, Input.FUSED)


def train(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL.safetensors", help="The model file.")
    ],
    data: DataOption = None,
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
        bool, typer.Option("--value-match", help="Also score each value by the words that spell it.")
    ] = False,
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
    with_dev: Annotated[
        bool, typer.Option("--with-dev", help="Train on dev too, and keep the last epoch.")
    ] = False,
    device: Annotated[str, typer.Option(help="cpu, cuda, cuda:1, mps…")] = "cpu",
) -> None:
    """Train a tracker on DSTC2 or on a labelled dialog file. The defaults on DSTC2 give cnet-gru.

    After an interruption, the same command goes on from the last finished epoch.
    """
    from tracker.model.files import save_model
    from tracker.training import loop

    loop.use_one_thread()
    network = NetworkConfig(
        cell, bidirectional, pooling, embedding, dense, state, combination, score_power, value_match
    )
    check_writable(output, data)
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    with progress_bars() as show:
        labelled = open_data(data, show)
        usual_sources = _RECIPE.sources
        if isinstance(labelled, OwnDialogs):
            usual_sources = (Input.TRANSCRIPT, Input.CNET) if labelled.has_transcripts else (Input.CNET,)
            if not labelled.holds_out:
                note("note: too few dialogs to hold some out, so the last epoch is kept")
        recipe = Recipe(
            network,
            Cleaning(threshold, best_path_only=best_path),
            usual_sources if sources is None else _parse_sources(sources),
            seed,
            epochs,
            batch_size,
            learning_rate,
            swap_rate=swap_rate,
            insert_rate=insert_rate,
            with_dev=with_dev,
        )

        def report(epoch: "EpochReport") -> None:
            dev = "" if epoch.dev_accuracy is None else f"  dev joint accuracy {epoch.dev_accuracy:.4f}"
            kept = "  (best so far)" if dev and epoch.is_best else ""
            note(f"epoch {epoch.epoch:3}/{recipe.epochs}  loss {epoch.loss:.4f}{dev}{kept}")
            show("Training", epoch.epoch / recipe.epochs)

        show("Training", 0)
        model = loop.train(labelled, recipe, device=device, checkpoint_path=checkpoint, on_epoch=report)
    save_model(model, output)
    checkpoint.unlink()
    print(f"{output}: {model.info.description}")


def _parse_sources(text: str) -> tuple[Input, ...]:
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in _SOURCES:
            raise InputError(f"--sources: {quoted(name)} is not one of {', '.join(_SOURCES)}")
    return tuple(map(Input, names))
