"""Synthetic speech, for the recognised examples and the speech benchmark. The app itself never needs it."""

from functools import cache
from typing import Any

import numpy as np
import soxr

from tracker.speech.recording import RATE, Recording

VOICE = "en_US-ljspeech-medium"
_PAUSE_SECONDS = 0.2


def speak(sentence: str, voice: str = VOICE) -> Recording:
    """The voice's own randomness is switched off, so a sentence always sounds the same."""
    from piper import SynthesisConfig

    chunks = list(
        _voice(voice).synthesize(sentence, SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0, volume=0.7))
    )
    samples = soxr.resample(
        np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate, RATE
    )
    return Recording(np.pad(samples, int(_PAUSE_SECONDS * RATE)).astype(np.float32))


@cache
def _voice(voice: str) -> Any:
    try:
        from huggingface_hub import hf_hub_download
        from piper import PiperVoice
    except ImportError:
        raise SystemExit("This script needs the Piper voice: pip install -e '.[voice]'") from None
    folder = f"en/{voice.replace('-', '/')}"
    model, config = (
        hf_hub_download("rhasspy/piper-voices", f"{folder}/{voice}.{suffix}")
        for suffix in ("onnx", "onnx.json")
    )
    return PiperVoice.load(model, config)
