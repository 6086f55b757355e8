"""Recordings, what was heard in each at every noise level tried, and which turn came from which."""

import gzip
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

import msgspec

from demo.workspace.resources import EXAMPLES_FOLDER
from tracker.dialog import Cnet
from tracker.speech import POCKETSPHINX, Listener, Recognition, Recording, read_sound, recognise

SPEECH_FOLDER = EXAMPLES_FOLDER / "speech"
MANIFEST = SPEECH_FOLDER / "takes.json"
# Signal-to-noise ratios in decibels. None adds no noise.
NOISE_LEVELS = (None, 30, 25, 20, 15, 10, 5, 0)


@dataclass(frozen=True, eq=False)
class Take:
    """One recording, as it was before any noise was added. `seed` picks the noise."""

    recording: Recording
    listener: Listener = field(default_factory=Listener)
    seed: int = 0
    heard: dict[int | None, Recognition] = field(default_factory=dict)

    def at(self, level: int | None) -> Recognition:
        if level not in self.heard:
            self.heard[level] = recognise(self.recording.with_noise(level, self.seed), self.listener)
        return self.heard[level]


@dataclass(frozen=True)
class Hearing:
    """A take at one noise level."""

    take: Take
    level: int | None

    @property
    def recognition(self) -> Recognition:
        return self.take.at(self.level)

    @property
    def recording(self) -> Recording:
        return self.take.recording.with_noise(self.level, self.take.seed)


class ExampleTake(msgspec.Struct, frozen=True):
    """NAME.wav has the clean speech, and NAME.slf.gz the recogniser's lattice for it at noise `level`."""

    name: str
    sentence: str
    level: int | None
    seed: int


def hearing_of(cnet: Cnet, takes: Iterable[Take], preferred: Hearing | None = None) -> Hearing | None:
    """Where a turn's cnet came from. Its marks give it away, through edits, undo, saving and sharing.

    Two levels can give one cnet, such as an empty one, and then the `preferred` hearing wins.
    """
    if preferred and preferred.recognition.cnet == cnet:
        return preferred
    if not (marks := _marks(cnet)):
        return None

    def likeness(hearing: Hearing) -> float:
        source = hearing.recognition.cnet
        return (source == cnet) + len(marks & _marks(source)) / len(marks)

    hearings = [Hearing(take, level) for take in takes for level in list(take.heard)]
    closest = max(hearings, key=likeness, default=None)
    return closest if closest and likeness(closest) > 0.5 else None


def _marks(cnet: Cnet) -> set[object]:
    """The steps' times. Whisper gives none, and then the arcs' numbers and words serve."""
    times: set[object] = {step.times for step in cnet.steps if step.times}
    return times or {(each.id, each.word) for step in cnet.steps for each in step.hypotheses}


@cache
def example_hearings() -> dict[str, Hearing]:
    """The spoken turns of the examples, by name. Loading them runs no recogniser."""
    hearings = {}
    for each in msgspec.json.decode(MANIFEST.read_bytes(), type=list[ExampleTake]):
        recording = read_sound((SPEECH_FOLDER / f"{each.name}.wav").read_bytes())
        slf = gzip.decompress((SPEECH_FOLDER / f"{each.name}.slf.gz").read_bytes()).decode()
        take = Take(recording, Listener(POCKETSPHINX), each.seed, {each.level: Recognition.from_slf(slf)})
        hearings[each.name] = Hearing(take, each.level)
    return hearings
