"""The models that ship with the package. Listing them needs no torch."""

from pathlib import Path

WEIGHTS_FOLDER = Path(__file__).parent.parent / "weights"
DEFAULT_MODEL = "cnet-gru-everyday"

DESCRIPTIONS = {
    "cnet-gru-everyday": "The paper's cnet-GRU, trained on everyday wording as well as on DSTC2",
    "1best-gru-everyday": "Trained like cnet-gru-everyday, but reads only the cnet's best path",
    "cnet-gru": "The paper's model, trained on DSTC2 alone: it pools every hypothesis's state by score",
    "cnet-gru-average": "Trained like cnet-gru, but pools the states equally, ignoring the scores",
    "1best-gru": "Trained like cnet-gru, but reads only the cnet's best path",
    "cnet-lstm": "The cnet-GRU's design with an LSTM cell",
    "cnet-bigru": "A cnet-GRU that also reads each turn backwards",
    "cnet-bilstm": "A cnet-LSTM that also reads each turn backwards",
    "ensemble": (
        "Goes beyond the paper: the mean of seven trackers, some of which give faint hypotheses more say "
        "than their scores, read backwards or match words to values"
    ),
}

# A comparison is fair only between models from one recipe.
POOLING_TWINS = ("cnet-gru", "cnet-gru-average")
EVERYDAY_TWINS = ("cnet-gru-everyday", "1best-gru-everyday")
_PAPER_TWINS = ("cnet-gru", "1best-gru")


def one_best_twins(name: str) -> tuple[str, str] | None:
    """The cnet model and the 1-best model to compare when this model is chosen. They share a recipe.

    None for the ensemble and for a user's model: those can only be set against themselves, given best paths.
    """
    if name in EVERYDAY_TWINS:
        return EVERYDAY_TWINS
    if name in _PAPER_TWINS:
        return _PAPER_TWINS
    return (name, _PAPER_TWINS[1]) if name in DESCRIPTIONS and name != "ensemble" else None


def weights_path(name: str) -> Path:
    return WEIGHTS_FOLDER / f"{name}.safetensors"


def shipped_models() -> dict[str, str]:
    """Each shipped model's name and description."""
    return {name: text for name, text in DESCRIPTIONS.items() if weights_path(name).is_file()}
