"""A sound file, heard by a recogniser."""

from collections.abc import Iterator

from tracker.formats.core import Evidence, Format, Notes, ReadOptions, Source, Utterance
from tracker.formats.core.lattices import word_penalty
from tracker.speech import read_sound, recognise
from tracker.speech.recogniser import warnings
from tracker.speech.recording import is_sound
from tracker.speech.sphinx import ACOUSTIC_SCALE


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    recording = read_sound(source.data)
    scale = ACOUSTIC_SCALE if options.acoustic_scale is None else options.acoustic_scale
    heard = recognise(recording, options.listener, scale, options.word_penalty or 0.0)
    for text in (*heard.notes, *warnings(recording, heard)):
        notes.assume(text)
    if heard.lattice.links:
        notes.assume(f"Acoustic scores are scaled by {scale:g}.", "acoustic_scale", scale)
        word_penalty(options, notes)
    yield Utterance("", heard.cnet, heard.lattice if heard.lattice.links else None)


FORMAT = Format("wav", "Recording", lambda source: is_sound(source.data), read, Evidence.MAGIC_BYTES)
