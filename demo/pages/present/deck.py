"""The running order. Move or delete a line to change the talk."""

from demo.pages.present.scenes import (
    architecture,
    cell,
    cleaning,
    contest,
    outputs,
    pipeline,
    playback,
    pooling,
    questions,
    results,
)
from demo.workspace.talk import Place

SCENES = (
    pipeline.SCENE,
    outputs.SCENE,
    cleaning.SCENE,
    architecture.SCENE,
    cell.SCENE,
    pooling.SCENE,
    playback.SCENE,
    contest.SCENE,
    results.SCENE,
    questions.SCENE,
)

PLACES = tuple(
    Place(scene, slide)
    for scene, each in enumerate(SCENES)
    for slide in each.order or range(len(each.slides))
)


def place_named(name: str) -> Place:
    """From the address. Anything unknown starts the talk."""
    return next((place for place in PLACES if place.name == name), PLACES[0])
