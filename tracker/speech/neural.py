"""Whisper and CTC models, through transformers, which takes seconds to import."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
import transformers

from tracker.dialog import Cnet
from tracker.errors import InputError, quoted
from tracker.speech import hub, whisper
from tracker.speech.recording import RATE, Recording

# A CTC model's first layers need a few frames of sound.
_LEAST_SAMPLES = RATE // 10


def hear(recording: Recording, folder: Path, language: str | None) -> tuple[Cnet, str]:
    """The cnet, and a phrase that says how it was made."""
    model, processor = loaded(folder)
    heard = len(recording.samples) >= _LEAST_SAMPLES and recording.pcm().any()
    with torch.inference_mode():
        if not hub.is_whisper(folder):
            if language:
                raise InputError("a CTC model's language cannot be chosen")
            cnet = _ctc(recording.samples, model, processor) if heard else Cnet()
            return cnet, "each word's score is summed over its alignments"
        prompt, language = whisper.prompt_for(model.generation_config, language or "en")
        cnet = Cnet.from_scores(whisper.steps(recording.samples, model, processor, prompt) if heard else ())
        return cnet, f"its likeliest sentence in {language.title()} has each word's alternatives as rivals"


@lru_cache(maxsize=2)
def loaded(folder: Path) -> tuple[Any, Any]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    kind = transformers.AutoModelForSpeechSeq2Seq if hub.is_whisper(folder) else transformers.AutoModelForCTC
    safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        model = kind.from_pretrained(folder, use_safetensors=True, dtype=torch.float32, **safely)
        features = transformers.AutoFeatureExtractor.from_pretrained(folder, **safely)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    except Exception as error:  # Each kind of damage has an error of its own.
        raise InputError(f"it cannot be loaded: {quoted(str(error).strip().splitlines()[0], 200)}") from None
    if features.sampling_rate != RATE:
        raise InputError(f"it takes sound at {features.sampling_rate:,} Hz; only {RATE:,} Hz is supported")
    return model.eval(), (features, tokenizer)


def _ctc(samples: whisper.Samples, model: Any, processor: Any) -> Cnet:
    features, tokenizer = processor
    [logits] = model(**features(samples, sampling_rate=RATE, return_tensors="pt")).logits
    tokens = tokenizer.convert_ids_to_tokens(list(range(min(logits.shape[1], len(tokenizer)))))
    tokens += ["<unused>"] * (logits.shape[1] - len(tokens))
    # Models of capitals alone have no case to keep.
    if not any(token.islower() and token.isalpha() for token in tokens):
        tokens = [token.lower() for token in tokens]
    frame_length = round(len(samples) / RATE / len(logits), 2)
    return Cnet.from_ctc(logits, tokens, blank=model.config.pad_token_id, frame_length=frame_length)
