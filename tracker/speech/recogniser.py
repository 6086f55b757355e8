"""From a recording to a cnet, by PocketSphinx or by a Whisper or CTC model."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from tracker.dialog import Cnet
from tracker.errors import InputError, WrongArgument, at
from tracker.lattice import Lattice, lattice_to_cnet
from tracker.speech import hub, sphinx
from tracker.speech.domain import Domain, Tracker
from tracker.speech.recording import RATE, Recording

POCKETSPHINX, WHISPER = "pocketsphinx", "openai/whisper-base"
WHISPER_SIZE = "295 MB"
RECOGNISER_VARIABLE = "CNET_TRACKER_RECOGNISER"
# PocketSphinx keeps some state in globals, and one recognition at a time also bounds the memory.
_LOCK = threading.Lock()


@dataclass(frozen=True)
class Listener:
    """Which recogniser listens, and for what.

    `domain` is asked only once there is sound, since it may have to load a tracker; None is restaurants.
    `fetch` is given the name of a model that is not on this computer. Without it, nothing is downloaded.
    `offer` is the same for the default recogniser, which nobody has named, so it has to ask first.
    """

    recogniser: str = ""
    language: str | None = None
    domain: Callable[[], Domain | None] | None = None
    fetch: Callable[[str], object] | None = None
    offer: Callable[[str], object] | None = None

    @classmethod
    def named(cls, recogniser: object, language: str | None, model: Tracker | None) -> "Listener":
        """For a caller in Python, whose naming of a model is the request to download it."""
        if model is not None and not hasattr(model, "ontology"):
            raise WrongArgument.of(model, "a loaded model", "Use model=tracker.load_model(name or path).")
        domain = partial(Domain.of, model) if model else None
        return cls(str(recogniser or ""), language, domain, hub.download)

    def settled(self) -> "Listener":
        """With its recogniser named. By default that is Whisper, and until it is downloaded PocketSphinx."""
        if named := self.recogniser or os.environ.get(RECOGNISER_VARIABLE):
            return replace(self, recogniser=named)
        with suppress(InputError):
            hub.model_folder(WHISPER, self.offer)
            return replace(self, recogniser=WHISPER)
        return replace(self, recogniser=POCKETSPHINX)

    @property
    def is_pocketsphinx(self) -> bool:
        return self.recogniser.strip().lower() == POCKETSPHINX

    def load(self) -> None:
        """Do now what would make the first recording slow. It fails as that would."""
        if self.is_pocketsphinx:
            sphinx.require()
            return
        folder = hub.model_folder(self.recogniser, self.fetch)
        from tracker.speech import neural

        with _LOCK, at(self.recogniser):
            neural.loaded(folder)

    @property
    def title(self) -> str:
        """It may be shared with a dialog, so it leaves out where a folder lies."""
        return "PocketSphinx" if self.is_pocketsphinx else PurePath(self.recogniser).name


@dataclass(frozen=True, slots=True)
class Recognition:
    """Only PocketSphinx's lattice has links. `notes` say how the cnet was made."""

    lattice: Lattice
    cnet: Cnet
    notes: tuple[str, ...] = ()

    @classmethod
    def from_slf(
        cls, text: str, acoustic_scale: float = sphinx.ACOUSTIC_SCALE, word_penalty: float = 0.0
    ) -> "Recognition":
        """From what `sphinx.lattice_text` gave."""
        lattice = sphinx.lattice_of(text, acoustic_scale, word_penalty)
        return cls(lattice, lattice_to_cnet(lattice, sphinx.CNET_FLOOR))


def recognise(
    recording: Recording,
    listener: Listener | None = None,
    acoustic_scale: float = sphinx.ACOUSTIC_SCALE,
    word_penalty: float = 0.0,
) -> Recognition:
    """The same recording always gives the same result. Silence gives an empty cnet."""
    listener = listener or Listener()
    if not listener.recogniser and (acoustic_scale, word_penalty) != (sphinx.ACOUSTIC_SCALE, 0.0):
        listener = replace(listener, recogniser=POCKETSPHINX)  # Only a lattice has these.
    listener = listener.settled()
    domain = listener.domain() if listener.domain else None
    if listener.is_pocketsphinx:
        if listener.language and not listener.language.lower().startswith("en"):
            raise InputError("PocketSphinx hears only English", f"recogniser {WHISPER}")
        with _LOCK:
            heard = Recognition.from_slf(sphinx.lattice_text(recording, domain), acoustic_scale, word_penalty)
        heard = replace(heard, notes=sphinx.notes(domain))
    else:
        folder = hub.model_folder(listener.recogniser, listener.fetch)
        from tracker.speech import neural

        with _LOCK, at(listener.recogniser):
            cnet, how = neural.hear(recording, folder, listener.language)
        heard = Recognition(Lattice(), cnet, (f"{listener.recogniser} recognised the recording: {how}.",))
    if domain and (cnet := domain.with_numerals(heard.cnet)) != heard.cnet:
        return Recognition(heard.lattice, cnet, (*heard.notes, "Numbers are spelt as the model knows them."))
    return heard


def warnings(recording: Recording, recognition: Recognition) -> list[str]:
    """What the user should know before trusting the result."""
    found = []
    if not recognition.cnet.best_path():
        found.append("No words were heard.")
    if (rate := recording.source_rate) < RATE:
        found.append(f"The recogniser expects {RATE:,} Hz or more, so at {rate:,} Hz it makes more errors.")
    return found
