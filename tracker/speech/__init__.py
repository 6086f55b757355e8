"""Speech recognition, from a sound file to a cnet, and a simulation of its errors."""

from tracker.speech.domain import Domain
from tracker.speech.recogniser import POCKETSPHINX, WHISPER, Listener, Recognition, recognise
from tracker.speech.recording import Recording, read_sound

__all__ = [
    "POCKETSPHINX",
    "WHISPER",
    "Domain",
    "Listener",
    "Recognition",
    "Recording",
    "read_sound",
    "recognise",
]
