"""Which model plays which part. A model meets its twin from the same recipe, or else a variant of itself."""

import dataclasses
from functools import lru_cache

from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.session import Session
from tracker.model import Model, shipped_models
from tracker.model.catalog import POOLING_TWINS, one_best_twins
from tracker.model.config import Pooling
from tracker.model.network import Network

_POOLED = dict(zip((Pooling.WEIGHTED, Pooling.AVERAGE), POOLING_TWINS, strict=True))


def cnet_model(session: Session) -> Model:
    """The chosen model, unless that reads only best paths."""
    if not session.model.cleaning.best_path_only:
        return session.model
    if twins := one_best_twins(session.model_name):
        return resources.shared_model(twins[0])
    return _variant(session.model, "given the cnet", False, None)


def one_best_model(session: Session) -> Model:
    if session.model.cleaning.best_path_only:
        return session.model
    if twins := one_best_twins(session.model_name):
        return resources.shared_model(twins[1])
    return _variant(session.model, "given the best path", True, None)


def pooling_model(session: Session, pooling: Pooling) -> Model:
    if shipped := _shipped(session, _POOLED[pooling]):
        return shipped
    model = cnet_model(session)
    if all(member.config.pooling is pooling for member in model.members):
        return model
    return _variant(model, f"switched to {pooling} pooling", False, pooling)


def _shipped(session: Session, name: str) -> Model | None:
    names = shipped_models()
    return resources.shared_model(name) if session.model_name in names and name in names else None


@lru_cache(maxsize=8)
def _variant(model: Model, change: str, best_path_only: bool, pooling: Pooling | None) -> Model:
    """The same weights, used in a way that they were not trained for. The name says how."""
    members = model.members
    if pooling is not None:
        members = tuple(
            Network(replace(each.config, pooling=pooling), model.vocabulary, model.ontology)
            for each in members
        )
        for member, trained in zip(members, model.members, strict=True):
            member.eval().load_state_dict(trained.state_dict())
    cleaning = replace(model.cleaning, best_path_only=best_path_only)
    return dataclasses.replace(model, name=f"{model.name} {change}", members=members, cleaning=cleaning)
