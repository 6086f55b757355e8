"""The live scenes. Each draws a `Slide` of the dialog and model on stage."""

from demo.screens.present.scenes import (
    architecture,
    cell,
    cleaning,
    contest,
    conversation,
    outputs,
    pipeline,
    playback,
    pooling,
    results,
    writes,
)
from demo.workspace.talks.deck import SceneName

# Each one's name in the list of slides, and its function.
SCENES = {
    SceneName.PIPELINE: ("The problem", pipeline.slide),
    SceneName.OUTPUTS: ("What a recogniser gives", outputs.slide),
    SceneName.CLEANING: ("Cleaning a cnet", cleaning.slide),
    SceneName.ARCHITECTURE: ("The architecture", architecture.slide),
    SceneName.CELL: ("The cell", cell.one_cell),
    SceneName.WRITES: ("What each word writes", writes.slide),
    SceneName.STEP: ("One step of a cnet", cell.one_step),
    SceneName.POOLING: ("Two ways to pool", pooling.slide),
    SceneName.PLAYBACK: ("Step by step", playback.slide),
    SceneName.INSPECTOR: ("The inspector", playback.inspector),
    SceneName.CONTEST: ("1-best against cnet", contest.slide),
    SceneName.RESULTS: ("Results", results.gains),
    SceneName.CALLS: ("Simulated calls", results.calls),
    SceneName.LIMITS: ("Limits", results.limits),
    SceneName.CONVERSATION: ("A call", conversation.slide),
    SceneName.QR: ("Try it yourself", conversation.invitation),
}
