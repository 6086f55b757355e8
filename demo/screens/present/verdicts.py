"""What a tracker holds for a slot, and whether labels show it to be right. The requests count as one slot."""

from tracker.beliefs import NONE, Beliefs, Ontology, spelt_as
from tracker.dialog import Turn
from tracker.figures.story import HELD

Held = frozenset[str]


def held(beliefs: Beliefs, slot: str) -> Held:
    """A goal's top value, or every request that is more likely than not."""
    if slot in beliefs.goals:
        return frozenset([beliefs.top(slot)])
    return frozenset(name for name, belief in beliefs.requests.items() if belief >= HELD)


def is_right(beliefs: Beliefs, slot: str, labels: Turn, ontology: Ontology) -> bool | None:
    """None where no label says, as when the labels are those of another domain."""
    if slot not in beliefs.goals:
        asked = frozenset(spelt_as(ontology.requests, name) for name in labels.requests or ())
        return None if labels.requests is None else held(beliefs, slot) == asked
    gold = ontology.gold(labels.goals)
    if labels.goals is None or (gold and gold.keys().isdisjoint(ontology.goals)):
        return None
    return beliefs.top(slot) == gold.get(slot, NONE)
