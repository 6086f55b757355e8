"""What every host hands to the view, and whether the browser can run the model itself."""

from typing import Any

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.cost import cost
from tracker.live.models import model_card
from tracker.live.rules import looks, rules
from tracker.model.model import Model

# Past either, a browser would stall. The shipped ensemble and DSTC2 lie well below.
MOST_WEIGHTS = 20_000_000
MOST_COST = 500_000


def view_contents(model: Model, cleaning: Cleaning, member: int) -> dict[str, Any]:
    """The host adds `dialogs`, and either `weights` or a `recording`."""
    return {"card": model_card(model, cleaning, member), "rules": rules(), "looks": looks()}


def fits_a_browser(dialog: Dialog, model: Model) -> bool:
    weights = sum(each.numel() for member in model.members for each in member.parameters())
    passes = sum(1 + member.config.bidirectional for member in model.members)
    return weights <= MOST_WEIGHTS and passes * cost(dialog) <= MOST_COST
