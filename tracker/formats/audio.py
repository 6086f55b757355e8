"""A sound file, heard by a recogniser."""

from collections.abc import Iterator

from tracker.formats.core import Evidence, Format, Job, Utterance
from tracker.formats.core.lattices import word_penalty
from tracker.speech import read_sound, recognise
from tracker.speech.recogniser import warnings
from tracker.speech.recording import is_sound
from tracker.speech.sphinx import ACOUSTIC_SCALE


def read(job: Job) -> Iterator[Utterance]:
    recording = read_sound(job.source.data)
    scale = ACOUSTIC_SCALE if job.options.acoustic_scale is None else job.options.acoustic_scale
    heard = recognise(recording, job.options.listener, scale, job.options.word_penalty or 0.0)
    for text in (*heard.notes, *warnings(recording, heard)):
        job.assume(text)
    if heard.lattice.links:
        job.assume(f"Acoustic scores are scaled by {scale:g}.", "acoustic_scale", scale)
        word_penalty(job)
    yield Utterance("", heard.cnet, heard.lattice if heard.lattice.links else None)


FORMAT = Format("wav", "Recording", lambda source: is_sound(source.data), read, Evidence.MAGIC_BYTES)
