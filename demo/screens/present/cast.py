"""Which model plays which part. A model meets its twin from the same recipe, or else a variant of itself."""

import dataclasses
from functools import lru_cache

from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.session import Session
from tracker.model import Model
from tracker.model.catalog import POOLING_TWINS, one_best_twins
from tracker.model.config import Pooling
from tracker.model.interventions import Pool

_POOLED = dict(zip((Pooling.WEIGHTED, Pooling.AVERAGE), POOLING_TWINS, strict=True))


def cnet_model(session: Session) -> Model:
    """The chosen model, unless that reads only best paths."""
    if not session.model.cleaning.best_path_only:
        return session.model
    if twins := one_best_twins(session.model_name):
        return resources.shared_model(twins[0])
    return _given(session.model, False)


def one_best_model(session: Session) -> Model:
    if session.model.cleaning.best_path_only:
        return session.model
    if twins := one_best_twins(session.model_name):
        return resources.shared_model(twins[1])
    return _given(session.model, True)


def pooling_model(session: Session, pooling: Pooling) -> Model:
    """Only the paper's cnet-GRU has a twin that was trained with the other pooling."""
    if session.model_name in POOLING_TWINS and not session.model.interventions:
        return resources.shared_model(_POOLED[pooling])
    model = cnet_model(session)
    return model if all(each.changes.pooling == pooling for each in model.passes) else _pooled(model, pooling)


@lru_cache(maxsize=8)
def _pooled(model: Model, pooling: Pooling) -> Model:
    return dataclasses.replace(
        model.intervene(Pool(pooling.value)), name=f"{model.name} switched to {pooling} pooling"
    )


@lru_cache(maxsize=8)
def _given(model: Model, best_path_only: bool) -> Model:
    """The same weights, used in a way that they were not trained for. The name says how."""
    name = f"{model.name} given the {'best path' if best_path_only else 'cnet'}"
    return dataclasses.replace(
        model, name=name, cleaning=replace(model.cleaning, best_path_only=best_path_only)
    )
