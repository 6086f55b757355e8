"""What all visitors share, and never change: the examples and the models."""

import os
from functools import cache
from pathlib import Path

import torch
from msgspec.structs import replace

from demo.workspace.sample import sample_dialog, suits
from tracker.dialog import Dialog
from tracker.formats import read
from tracker.model import Model, load_model, shipped_models
from tracker.model.catalog import DEFAULT_MODEL
from tracker.rivals import KEYWORDS

EXAMPLES_FOLDER = Path(__file__).parent.parent / "examples"
MODEL_VARIABLE, RIVALS_VARIABLE, TALK_VARIABLE = "CNET_DEMO_MODEL", "CNET_DEMO_RIVALS", "CNET_DEMO_TALK"


@cache
def examples() -> tuple[Dialog, ...]:
    """In the order of their file names, after one for another domain's model. The app opens on the first."""
    shipped = tuple(dialog for path in sorted(EXAMPLES_FOLDER.glob("*.json")) for dialog in read(path))
    if start_model() in shipped_models():
        return shipped
    model = shared_model(start_model())
    return shipped if suits(shipped[0], model) else (sample_dialog(model), *shipped)


def truly_described(edited: Dialog, original: Dialog) -> Dialog:
    """An example's description gives advice about its words, and goes when any of them does."""
    if edited.source == original.source and original in examples() and _words(original) - _words(edited):
        return replace(edited, source=f"Edited from the example “{original.id}”.")
    return edited


def start_model() -> str:
    """The name under which the app offers the model that it was started with."""
    source = os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL
    return source if source in shipped_models() else Path(source).name


def asked_for() -> tuple[str, str]:
    """The names of the model and the rival that the command gave. Each is empty if it gave none."""
    return start_model() * bool(os.environ.get(MODEL_VARIABLE)), next(iter(list(rivals())[:-1]), "")


def model_sources() -> dict[str, str]:
    """What to load for each name on offer. Visitors choose among these names, and can never give a path."""
    sources = {name: name for name in shipped_models()}
    return sources | {start_model(): os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL}


def rivals() -> dict[str, str]:
    """What to load for each tracker that is no model: those that the command named, one a line, and ours."""
    return {Path(each).name: each for each in (*os.environ.get(RIVALS_VARIABLE, "").splitlines(), KEYWORDS)}


def shared_model(name: str) -> Model:
    return _load(model_sources()[name])


@cache
def _load(source: str) -> Model:
    # One dialog is too small to gain from more threads, and visitors would fight over them.
    torch.set_num_threads(1)
    return load_model(source)


def _words(dialog: Dialog) -> set[str]:
    return {each.word for turn in dialog.turns for step in turn.cnet.steps for each in step.hypotheses}
