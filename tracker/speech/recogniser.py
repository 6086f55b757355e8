"""PocketSphinx, from a recording to a lattice."""

import tempfile
import threading
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tracker.dialog import EPSILON, Cnet
from tracker.dialog.words import normalise
from tracker.formats.core.options import ReadOptions
from tracker.formats.slf import pocketsphinx_lattice
from tracker.lattice import Lattice, Link, lattice_to_cnet
from tracker.speech import language_model
from tracker.speech.recording import RATE, Recording

# About 1 over the decoder's language weight. Its own scale for posteriors, 0.05, gave more word errors.
ACOUSTIC_SCALE = 0.1
# Fainter hypotheses are mostly short words heard in pauses, each with a step to itself.
CNET_FLOOR = 0.005
# PocketSphinx keeps some state in globals, and one recognition at a time also bounds its memory.
_LOCK = threading.Lock()


@dataclass(frozen=True, slots=True)
class Recognition:
    lattice: Lattice
    cnet: Cnet

    @classmethod
    def from_slf(cls, text: str, options: ReadOptions | None = None) -> "Recognition":
        """From what `lattice_text` gave."""
        options = options or ReadOptions()
        if options.acoustic_scale is None:
            options = replace(options, acoustic_scale=ACOUSTIC_SCALE)
        lattice = _without_marks(pocketsphinx_lattice(text, options)) if text else Lattice()
        return cls(lattice, lattice_to_cnet(lattice, CNET_FLOOR))


def recognise(recording: Recording, options: ReadOptions | None = None) -> Recognition:
    """The same recording always gives the same result. Silence gives an empty cnet."""
    return Recognition.from_slf(lattice_text(recording), options)


def warnings(recording: Recording, recognition: Recognition) -> list[str]:
    """What the user should know before trusting the result."""
    found = []
    if not recognition.cnet.best_path():
        found.append("No words were heard.")
    if (rate := recording.source_rate) < RATE:
        found.append(f"The recogniser expects {RATE:,} Hz or more, so at {rate:,} Hz it makes more errors.")
    return found


def lattice_text(recording: Recording) -> str:
    """The recogniser's own SLF file, or nothing if it found no path."""
    from pocketsphinx import Decoder

    pcm = recording.pcm()
    if not pcm.any():
        return ""
    with _LOCK, tempfile.TemporaryDirectory(prefix="cnet-speech-") as name:
        model, dictionary, output = (Path(name, each) for each in ("model.lm", "words.dict", "lattice.slf"))
        for path, text in zip((model, dictionary), _language_model(), strict=True):
            path.write_text(text, encoding="utf-8")
        # A decoder adapts to what it has heard, so a shared one would let one recording change the next.
        decoder = Decoder(lm=str(model), dict=str(dictionary), samprate=RATE, loglevel="FATAL")
        decoder.start_utt()
        decoder.process_raw(pcm.tobytes(), full_utt=True)
        decoder.end_utt()
        if decoder.hyp() is None:
            return ""
        decoder.get_prob()  # This call is what fills in the links' posteriors.
        decoder.get_lattice().write_htk(str(output))
        return output.read_text(encoding="utf-8")


_language_model = cache(language_model.build)


def _without_marks(lattice: Lattice) -> Lattice:
    """Sentence marks become ε, so that they get no steps of their own."""
    links = (
        Link(link.source, link.target, EPSILON, link.posterior)
        if normalise(link.word, False) == EPSILON
        else link
        for link in lattice.links
    )
    return Lattice(tuple(links), lattice.times)
