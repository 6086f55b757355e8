"""What every host hands to the view, and whether the browser can run the model itself."""

from typing import Any

from tracker.conversation import Policy
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.cost import cost
from tracker.live.conversation import policy_data
from tracker.live.models import model_card, model_weights
from tracker.live.rules import looks, rules
from tracker.model.interventions import Hold, Intervention, Pool
from tracker.model.model import Model

# All that js/model/ can run. The twin never guesses: anything else is traced by Python.
TWIN_CELLS = ("gru", "lstm")
TWIN_POOLINGS = ("weighted", "average", "best", "max")
# Past either, a browser would stall. The shipped ensemble and DSTC2 lie well below.
MOST_WEIGHTS = 20_000_000
MOST_COST = 500_000
# Where Python is at hand, it is the faster from here on.
MOST_COST_BESIDE_PYTHON = 60_000


def view_contents(
    model: Model,
    cleaning: Cleaning,
    member: int,
    *,
    with_weights: bool,
    policy: Policy | None = None,
    one_best: Model | None = None,
) -> dict[str, Any]:
    """In a call, `one_best` is the rival. Without it the model's own weights are given the best path."""
    contents = {"card": model_card(model, cleaning, member), "rules": rules(), "looks": looks()}
    contents["policy"] = policy_data(policy or Policy.of(model.ontology))
    if with_weights and one_best:
        contents["oneBest"] = {
            "card": model_card(one_best, one_best.cleaning, 0),
            "weights": model_weights(one_best),
        }
    return contents | {"weights": model_weights(model)} if with_weights else contents


def _twin_runs(change: Intervention) -> bool:
    if isinstance(change, Hold):
        return change.quantity.is_gate and change.turn is None and change.step is None
    return isinstance(change, Pool) and change.how in TWIN_POOLINGS


def fits_a_browser(dialog: Dialog, model: Model, *, beside_python: bool = False) -> bool:
    configs = [member.config for member in model.members]
    weights = sum(each.numel() for member in model.members for each in member.parameters())
    passes = sum(1 + config.bidirectional for config in configs)
    return (
        all(config.cell in TWIN_CELLS and config.pooling in TWIN_POOLINGS for config in configs)
        and all(map(_twin_runs, model.interventions))
        and weights <= MOST_WEIGHTS
        and passes * cost(dialog) <= (MOST_COST_BESIDE_PYTHON if beside_python else MOST_COST)
    )
