"""What is trained: the paper's experiment, and the shipped models. Everything here was chosen on dev."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.corpora.inputs import Input
from tracker.dialog.cleaning import Cleaning
from tracker.model.config import CellKind, NetworkConfig, Pooling
from tracker.training.recipe import Recipe

SEEDS = (1, 2, 3)
BASELINE = "1best"

_BEST_PATH = Cleaning(best_path_only=True)
_AVERAGE = NetworkConfig(pooling=Pooling.AVERAGE)
_LSTM = NetworkConfig(CellKind.LSTM)
_BIGRU = NetworkConfig(CellKind.GRU, bidirectional=True)
_BILSTM = NetworkConfig(CellKind.LSTM, bidirectional=True)


class Configuration(NamedTuple):
    name: str
    label: str
    recipe: Recipe
    input: Input = Input.CNET


def _paper(network: NetworkConfig | None = None, cleaning: Cleaning | None = None) -> Recipe:
    sources = (Input.TRANSCRIPT, Input.CNET)
    return Recipe(
        network or NetworkConfig(),
        cleaning or Cleaning(),
        sources,
        epochs=18,
        learning_rate=0.004,
        insert_rate=0.0,
        averaging=0.0,
    )


GRID = (
    Configuration(BASELINE, "GRU, 1-best", _paper(cleaning=_BEST_PATH), Input.ONE_BEST),
    Configuration("average-0.001", "GRU, average pooling, pruned at 0.001", _paper(_AVERAGE)),
    Configuration("average-0.01", "GRU, average pooling, pruned at 0.01", _paper(_AVERAGE, Cleaning(0.01))),
    Configuration("weighted-0.001", "GRU, weighted pooling, pruned at 0.001", _paper()),
    Configuration("weighted-0.01", "GRU, weighted pooling, pruned at 0.01", _paper(cleaning=Cleaning(0.01))),
    Configuration("weighted-0", "GRU, weighted pooling, not pruned", _paper(cleaning=Cleaning(0.0))),
    Configuration("lstm", "LSTM, weighted pooling, pruned at 0.001", _paper(_LSTM)),
    Configuration("bigru", "BiGRU, weighted pooling, pruned at 0.001", _paper(_BIGRU)),
    Configuration("bilstm", "BiLSTM, weighted pooling, pruned at 0.001", _paper(_BILSTM)),
    # Transcripts stand in for the cnets too, so that the number of updates is the same.
    Configuration(
        "transcript",
        "GRU, transcript (the ceiling)",
        replace(_paper(), sources=(Input.TRANSCRIPT, Input.TRANSCRIPT)),
        Input.TRANSCRIPT,
    ),
)


def _member(seed: int, network: NetworkConfig, score_power: float, swap_from: int) -> Recipe:
    """Members differ in more than their seeds, so that their errors differ too."""
    sources = (Input.TRANSCRIPT, Input.CNET, Input.NBEST, Input.FUSED)
    matching = replace(network, score_power=score_power, value_match=True)
    return Recipe(matching, sources=sources, seed=seed, epochs=12, swap_from=swap_from, averaging=0.5)


_EVERYDAY = Recipe(
    sources=(Input.TRANSCRIPT, Input.CNET, Input.CNET, Input.NBEST, Input.FUSED),
    epochs=10,
    batch_size=28,
    learning_rate=0.006,
    weight_decay=0.12,
    swap_from=3,
    insert_rate=0.0,
    averaging=1.5,
    exchange_rate=0.9,
    extra_passes=3,
    generated=56,
    primer=1200,
    lone_words=8,
    confirmations=32,
)

SHIPPED: dict[str, tuple[Recipe, ...]] = {
    "cnet-gru-everyday": (_EVERYDAY,),
    "1best-gru-everyday": (replace(_EVERYDAY, cleaning=_BEST_PATH),),
    "cnet-gru": (Recipe(),),
    "cnet-gru-average": (Recipe(_AVERAGE),),
    "1best-gru": (Recipe(cleaning=_BEST_PATH),),
    "cnet-lstm": (Recipe(_LSTM),),
    "cnet-bigru": (Recipe(_BIGRU),),
    "cnet-bilstm": (Recipe(_BILSTM),),
    "ensemble": (
        _member(1, NetworkConfig(), score_power=0.6, swap_from=10),
        _member(2, _LSTM, score_power=0.6, swap_from=3),
        _member(3, _BIGRU, score_power=0.6, swap_from=10),
        _member(4, NetworkConfig(), score_power=0.4, swap_from=3),
        replace(_member(10, _BIGRU, score_power=0.4, swap_from=10), swap_rate=0.8),
        replace(
            _member(11, NetworkConfig(), score_power=0.6, swap_from=10),
            unknown_rate=0.08,
            learning_rate=0.005,
        ),
    ),
}
