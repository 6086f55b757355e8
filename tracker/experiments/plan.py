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
    return Recipe(
        network or NetworkConfig(), cleaning or Cleaning(), epochs=18, learning_rate=0.004, insert_rate=0.0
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


_READING_ALL = Recipe(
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
)
_WIDE = replace(
    _READING_ALL,
    network=NetworkConfig(state=192),
    epochs=14,
    learning_rate=0.004,
    weight_decay=0.07,
    generated=112,
    primer=9500,
)
# DSTC2's system repeats in its offers what its own recogniser heard. A model that reads them learns to copy
# goals from them, and then invents goals whenever a venue is described.
_EVERYDAY = replace(
    _WIDE,
    cleaning=Cleaning(unread_acts=("inform", "offer")),
    sources=(Input.TRANSCRIPT, Input.CNET, Input.CNET, Input.CNET, Input.NBEST, Input.FUSED),
    epochs=17,
    weight_decay=0.09,
    generated=96,
    retry_rate=0.15,
)

# The ensemble's members differ in more than their seeds, so that their errors differ too.
_MEMBER = replace(
    _READING_ALL,
    sources=(Input.TRANSCRIPT, Input.CNET, Input.NBEST, Input.FUSED, Input.FUSED),
    epochs=9,
    extra_passes=2,
    generated=24,
    primer=1000,
)
_MEMBERS = (
    _READING_ALL,
    replace(_READING_ALL, averaging=1.0, exchange_rate=0.7, extra_passes=2, generated=48),
    replace(
        _MEMBER,
        network=NetworkConfig(score_power=0.5, value_match=True),
        seed=2,
        averaging=1.0,
        exchange_rate=0.7,
        generated=40,
        primer=1200,
    ),
    replace(
        _MEMBER,
        network=replace(_BIGRU, score_power=0.6),
        seed=3,
        epochs=8,
        swap_rate=0.7,
        averaging=1.0,
        generated=32,
    ),
    replace(_MEMBER, network=NetworkConfig(score_power=0.35), seed=4, swap_rate=0.8),
    replace(_MEMBER, network=replace(_LSTM, score_power=0.6, value_match=True), seed=5, swap_from=10),
    _WIDE,
)

SHIPPED: dict[str, tuple[Recipe, ...]] = {
    "cnet-gru-everyday": (_EVERYDAY,),
    "1best-gru-everyday": (replace(_EVERYDAY, cleaning=replace(_EVERYDAY.cleaning, best_path_only=True)),),
    "cnet-gru": (Recipe(),),
    "cnet-gru-average": (Recipe(_AVERAGE),),
    "1best-gru": (Recipe(cleaning=_BEST_PATH),),
    "cnet-lstm": (Recipe(_LSTM),),
    "cnet-bigru": (Recipe(_BIGRU),),
    "cnet-bilstm": (Recipe(_BILSTM),),
    "ensemble": _MEMBERS,
}
