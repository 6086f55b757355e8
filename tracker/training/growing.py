"""A model with room for more words, values, slots and requests, which believes what it did before."""

from dataclasses import replace

import torch

from tracker.beliefs import NONE, Ontology
from tracker.model.files import check_sizes
from tracker.model.model import Model
from tracker.model.network import Network
from tracker.model.vocabulary import Vocabulary

# The logit by which a new output starts behind.
_HANDICAP = 6.0


def outputs(ontology: Ontology) -> dict[tuple[str, str | None], int]:
    """The column of each slot and value. A request has the value None."""
    goals: list[tuple[str, str | None]] = [
        (slot, value) for slot, values in ontology.goals.items() for value in values
    ]
    return {each: at for at, each in enumerate(goals + [(slot, None) for slot in ontology.requests])}


def grown(model: Model, vocabulary: Vocabulary, ontology: Ontology) -> Model:
    """It has weights of its own. A new word starts as <unk>, and new slots must come last."""
    check_sizes(tuple(each.config for each in model.members), vocabulary, ontology)
    old, members = outputs(model.ontology), []
    for member in model.members:
        weights = member.state_dict()
        weights["embedding.weight"] = weights["embedding.weight"][model.vocabulary.ids(vocabulary.words)]
        known, rows = torch.cat((weights["classify.weight"], weights["classify.bias"][:, None]), 1), []
        for slot, value in outputs(ontology):
            if (slot, value) in old:
                rows.append(known[old[slot, value]])
                continue
            span = model.ontology.spans.get(slot) if value else None
            rows.append(known[span].mean(0) if span else torch.zeros(known.shape[1]))
            rows[-1][-1] -= _HANDICAP * (value != NONE and not span)
        table = torch.stack(rows)
        weights["classify.weight"], weights["classify.bias"] = table[:, :-1], table[:, -1]
        network = Network(member.config, vocabulary, ontology)
        for key, fresh in network.state_dict().items():
            if key.startswith("match.gates"):  # Its rows are [kind, slot].
                by_slot = fresh.unflatten(0, (-1, len(ontology.goals)))
                by_slot[:, : len(model.ontology.goals)] = weights[key].unflatten(0, (len(by_slot), -1))
                weights[key] = fresh
        network.load_state_dict(weights)
        members.append(network.eval().requires_grad_(False))
    return replace(model, members=tuple(members), vocabulary=vocabulary, ontology=ontology)
