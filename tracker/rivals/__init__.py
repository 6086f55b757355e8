"""Any tracker, where a model would stand: a user's function, `keywords`, or saved predictions."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from tracker.beliefs import Ontology
from tracker.dialog import Dialog
from tracker.errors import WrongArgument
from tracker.formats import Source
from tracker.rivals.keywords import keywords
from tracker.rivals.named import function_named, names_code
from tracker.rivals.rival import Rival
from tracker.rivals.saved import saved_predictions

if TYPE_CHECKING:
    from tracker.model import Model

__all__ = ["KEYWORDS", "Rival", "Tracker", "TrackerSpec", "is_rival", "load_tracker", "load_trackers"]

KEYWORDS = "keywords"
Tracker: TypeAlias = "Model | Rival"
TrackerSpec: TypeAlias = "Tracker | str | Path | Callable[[Dialog], Any]"


def is_rival(spec: str) -> bool:
    return spec.lower() == KEYWORDS or names_code(spec) or spec.lower().endswith((".json", ".json.gz"))


def load_tracker(spec: TrackerSpec, ontology: Ontology | None = None) -> Tracker:
    """A model's name or file, `keywords`, `FILE.py:FUNCTION`, a JSON file of predictions, or a function.

    This runs the code that `spec` names, so it must never come from a file, a link or a visitor.
    A rival takes its slots and values from `ontology`, by default the default model's.
    """
    from tracker.model import Model, load_model

    if isinstance(spec, Model | Rival):
        return spec
    if isinstance(spec, str | Path) and not is_rival(str(spec)):
        return load_model(spec)
    ontology = ontology or load_model().ontology
    if callable(spec):
        return Rival(getattr(spec, "__name__", type(spec).__name__), spec, ontology)
    if not isinstance(spec, str | Path):
        raise WrongArgument.of(spec, "a tracker", "Give a model, its name, or a function of a dialog.")
    if (text := str(spec)).lower() == KEYWORDS:
        return Rival(KEYWORDS, partial(keywords, ontology=ontology), ontology)
    if names_code(text):
        return Rival(Path(text).name, function_named(text), ontology)
    return saved_predictions(Source.open(Path(text)), ontology)


def load_trackers(*specs: TrackerSpec, ontology: Ontology | None = None) -> list[Tracker]:
    """Rivals take the slots and values of the first model among these, and else `ontology`."""
    from tracker.model import Model

    models = {
        index: load_tracker(spec)
        for index, spec in enumerate(specs)
        if isinstance(spec, Model) or (isinstance(spec, str | Path) and not is_rival(str(spec)))
    }
    ontology = next((each.ontology for each in models.values()), ontology)
    return [load_tracker(models.get(index, spec), ontology) for index, spec in enumerate(specs)]
