"""The trackers that can be set against each other."""

from typing import NamedTuple

from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.session import Session
from tracker.dialog.cleaning import Cleaning
from tracker.model import Model
from tracker.model.catalog import one_best_twins

_BEST_PATH = ", best path only"


class Contender(NamedTuple):
    """A model, and how it is given its cnets."""

    name: str
    model: Model
    cleaning: Cleaning


def contender_names(session: Session) -> list[str]:
    """Each model, and the inspector's own once more, given only the best path."""
    stripped = [] if session.model.cleaning.best_path_only else [session.model_name + _BEST_PATH]
    return [*session.model_names, *stripped]


def contender(session: Session, name: str) -> Contender:
    """One of `contender_names`, cleaning as the inspector would with that model."""
    best_path = name not in session.model_names
    if best_path or name == session.model_name:
        model = session.model
    elif session.own_model and name not in resources.model_sources():
        model = session.own_model
    else:
        model = resources.shared_model(name)
    moved = session.cleaning.threshold != session.model.cleaning.threshold
    threshold = (session.cleaning if moved else model.cleaning).threshold
    return Contender(
        name, model, model.cleaning_for(threshold, replace(session.cleaning, best_path_only=best_path))
    )


def rival_name(session: Session) -> str:
    """The other side of the method's own claim: 1-best against cnet, for the inspector's model."""
    reads_best_paths = session.model.cleaning.best_path_only
    if twins := one_best_twins(session.model_name):
        return twins[0] if reads_best_paths else twins[1]
    return session.model_name if reads_best_paths else contender_names(session)[-1]
