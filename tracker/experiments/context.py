"""Two runs that put the shipped models in context: simulated calls, and the rule tracker."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import astuple

from tracker.conversation import CONFIRM_BELOW, Policy
from tracker.conversation.callers import draw_goals, real_voices
from tracker.conversation.simulation import Summary, lead, simulate
from tracker.corpora.dstc2.corpus import Corpus
from tracker.experiments.results import Calls, ShippedScore
from tracker.experiments.shipping import shipped_scores
from tracker.model import load_model
from tracker.model.catalog import EVERYDAY_TWINS
from tracker.rivals import KEYWORDS, load_tracker

CALLS, SEED = 2000, 1
THRESHOLDS = (0.0, 0.7, CONFIRM_BELOW, 0.98, 1.0)


def simulated_calls(corpus: Corpus, weights: Path) -> Iterator[Calls]:
    """With the models in `weights`, or else the shipped ones."""
    paths = {name: weights / f"{name}.safetensors" for name in EVERYDAY_TWINS}
    models = [load_model(path if path.exists() else name) for name, path in paths.items()]
    voices = real_voices(corpus.calls("test"))
    for threshold in THRESHOLDS:
        policy = Policy.of(models[0].ontology, None, threshold)
        own, twin = (
            simulate(each, policy, draw_goals(policy, CALLS, SEED, voices), voices, SEED) for each in models
        )
        _, *interval = astuple(lead(own, twin))
        yield Calls(threshold, Summary.of(own), Summary.of(twin), *interval)


def keyword_scores(corpus: Corpus) -> tuple[ShippedScore, ...]:
    return shipped_scores(load_tracker(KEYWORDS), corpus)
