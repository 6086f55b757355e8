"""The trackers that can be set against each other."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.session import Extra, Session
from tracker.dialog.cleaning import Cleaning
from tracker.formats import Source
from tracker.model import Model
from tracker.model.catalog import one_best_twins
from tracker.rivals import Rival, Tracker, load_tracker
from tracker.rivals.saved import saved_predictions

PREDICTIONS = "predictions"
_BEST_PATH, _UNALTERED = ", best path only", ", unaltered"


class Contender(NamedTuple):
    """A tracker, and how it is given its cnets."""

    name: str
    model: Tracker
    cleaning: Cleaning

    @property
    def saw_dev(self) -> bool:
        return isinstance(self.model, Model) and self.model.info.saw_dev

    @property
    def caveat(self) -> str:
        if isinstance(self.model, Rival):
            return self.model.caveat
        changes = "; ".join(map(str, self.model.interventions))
        return changes and f"{self.name} is altered: {changes}."


def contender_names(session: Session) -> list[str]:
    """Each model, the inspector's own in other forms, then the trackers that are no models."""
    forms = [_BEST_PATH] * (not session.model.cleaning.best_path_only) + [_UNALTERED] * bool(
        session.model.interventions
    )
    saved = [each.name for each in session.extras if each.kind == PREDICTIONS]
    return [*session.model_names, *(session.model_name + each for each in forms), *resources.rivals(), *saved]


def contender(session: Session, name: str) -> Contender:
    """One of `contender_names`. A model cleans as the inspector would, and a rival gets whole cnets."""
    extra = next((each for each in session.extras if each[:2] == (PREDICTIONS, name)), None)
    if source := resources.rivals().get(name, extra):
        return Contender(name, rival := _rival(source, session.trained), rival.cleaning)
    own = {"": session.model, _BEST_PATH: session.model, _UNALTERED: session.trained}
    models = session.own_models | {session.model_name + form: model for form, model in own.items()}
    model = models.get(name) or resources.shared_model(name)
    moved = session.cleaning.threshold != session.model.cleaning.threshold
    threshold = (session.cleaning if moved else model.cleaning).threshold
    cleaning = replace(session.cleaning, best_path_only=name == session.model_name + _BEST_PATH)
    return Contender(name, model, model.cleaning_for(threshold, cleaning))


def add_predictions(session: Session, source: Source) -> str:
    saved_predictions(source, session.model.ontology)
    return session.add_extra(Extra(PREDICTIONS, source.name, source.data)).name


def rival_name(session: Session, own: str = "") -> str:
    """The last that was brought or chosen, or else the other side of the method's own claim."""
    if session.rival in contender_names(session) and session.rival != (own or session.model_name):
        return session.rival
    return session.model_name + _UNALTERED if session.model.interventions else twin_name(session)


def twin_name(session: Session) -> str:
    """1-best against cnet, for the inspector's model."""
    reads_best_paths = session.model.cleaning.best_path_only
    if twins := one_best_twins(session.model_name):
        return twins[0] if reads_best_paths else twins[1]
    return session.model_name + _BEST_PATH * (not reads_best_paths)


@lru_cache(maxsize=16)
def _rival(source: str | Extra, model: Model) -> Tracker:
    """A text comes from the command line, and never from a visitor."""
    if isinstance(source, str):
        return load_tracker(source, model.ontology)
    return saved_predictions(Source(source.name, source.data), model.ontology)
