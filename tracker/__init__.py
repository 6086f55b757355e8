"""Dialog state tracking from confusion networks.

    dialog = tracker.read("call.json")[0]
    model = tracker.load_model("cnet-gru")
    beliefs = model.track(dialog)
    trace = model.trace(dialog)

Only the names in `__all__` are promised to stay. Each is imported on first use, so reading needs no torch.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tracker.display import RENDERERS

if TYPE_CHECKING:
    from tracker.analysis import compare
    from tracker.beliefs import Beliefs
    from tracker.conversation import Conversation
    from tracker.dialog import Cnet, Dialog, Turn
    from tracker.errors import InputError
    from tracker.explanation import explain, find_flip, score_curve
    from tracker.formats import parse, read, write
    from tracker.live.widget import show
    from tracker.model import Model, load_model
    from tracker.model.interventions import Hold, Patch, Pool
    from tracker.rivals import load_tracker
    from tracker.trace import Quantity, Trace

__all__ = [
    "Beliefs",
    "Cnet",
    "Conversation",
    "Dialog",
    "Hold",
    "InputError",
    "Model",
    "Patch",
    "Pool",
    "Quantity",
    "Trace",
    "Turn",
    "compare",
    "explain",
    "find_flip",
    "load_model",
    "load_tracker",
    "parse",
    "read",
    "score_curve",
    "show",
    "write",
]

_HOMES = {
    "analysis": ("compare",),
    "beliefs": ("Beliefs",),
    "conversation": ("Conversation",),
    "dialog": ("Cnet", "Dialog", "Turn"),
    "errors": ("InputError",),
    "explanation": ("explain", "find_flip", "score_curve"),
    "formats": ("parse", "read", "write"),
    "live.widget": ("show",),
    "model": ("Model", "load_model"),
    "model.interventions": ("Hold", "Patch", "Pool"),
    "rivals": ("load_tracker",),
    "trace": ("Quantity", "Trace"),
}


def _draw(value: object) -> str:
    from tracker.figures.notebook import svg_of

    return svg_of(value)


# Only this module lies above both the values and their figures, so it introduces them.
RENDERERS["image/svg+xml"] = _draw


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
