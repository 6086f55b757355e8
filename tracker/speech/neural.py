"""Whisper and CTC models, through the optional transformers."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import torch
import transformers

from tracker.dialog import Cnet
from tracker.errors import InputError, quoted
from tracker.speech import hub
from tracker.speech.recording import RATE, Recording

BEAMS = 5
_WHISPER_SECONDS = 30
# Well above anyone's speech. It ends the loops that Whisper can fall into on noise.
_TOKENS_A_SECOND = 8
# A CTC model's first layers need a few frames of sound.
_LEAST_SAMPLES = RATE // 10

Samples = npt.NDArray[np.float32]


def hear(recording: Recording, folder: Path, language: str | None) -> tuple[Cnet, str]:
    """The cnet, and a phrase that says how it was made."""
    model, processor = loaded(folder)
    # Whisper makes words up for silence.
    heard = len(recording.samples) >= _LEAST_SAMPLES and recording.pcm().any()
    with torch.inference_mode():
        if not hub.is_whisper(folder):
            if language:
                raise InputError("a CTC model's language cannot be chosen")
            cnet = _ctc(recording.samples, model, processor) if heard else Cnet()
            return cnet, "each word's score is summed over its alignments"
        prompt, language = _prompt(model.generation_config, language or "en")
        parts = (_whisper(part, model, processor, prompt) for part in windows(recording.samples) if heard)
        cnet = Cnet.from_scores(step for part in parts for step in part.scores())
        return cnet, f"its {BEAMS} best sentences in {language.title()} are aligned"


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


def _ctc(samples: Samples, model: Any, processor: Any) -> Cnet:
    features, tokenizer = processor
    [logits] = model(**features(samples, sampling_rate=RATE, return_tensors="pt")).logits
    tokens = tokenizer.convert_ids_to_tokens(list(range(min(logits.shape[1], len(tokenizer)))))
    tokens += ["<unused>"] * (logits.shape[1] - len(tokens))
    # Models of capitals alone have no case to keep.
    if not any(token.islower() and token.isalpha() for token in tokens):
        tokens = [token.lower() for token in tokens]
    frame_length = round(len(samples) / RATE / len(logits), 2)
    return Cnet.from_ctc(logits, tokens, blank=model.config.pad_token_id, frame_length=frame_length)


def _prompt(config: Any, language: str) -> tuple[list[int], str]:
    """The decoder's first tokens, and the language's name."""
    from transformers.models.whisper.tokenization_whisper import LANGUAGES, TO_LANGUAGE_CODE

    code = TO_LANGUAGE_CODE.get(language.lower(), language.lower().replace("_", "-").partition("-")[0])
    if not hasattr(config, "no_timestamps_token_id"):
        raise InputError("its generation_config.json is missing, or lacks Whisper's special tokens")
    task = []
    if getattr(config, "is_multilingual", False) and f"<|{code}|>" in config.lang_to_id:
        task = [config.lang_to_id[f"<|{code}|>"], config.task_to_id["transcribe"]]
    elif code != "en":
        raise InputError(f"it does not know the language {quoted(language)}; give a code such as en or de")
    return [config.decoder_start_token_id, *task, config.no_timestamps_token_id], LANGUAGES[code]


def _whisper(samples: Samples, model: Any, processor: Any, prompt: list[int]) -> Cnet:
    """Whisper's own `generate` gives its best sentence once for each beam, so the general one is used."""
    features, tokenizer = processor
    config = model.generation_config
    beams = transformers.GenerationMixin.generate(
        model,
        features(samples, sampling_rate=RATE, return_tensors="pt").input_features,
        decoder_input_ids=torch.tensor([prompt]),
        num_beams=BEAMS,
        num_return_sequences=BEAMS,
        max_new_tokens=_TOKENS_A_SECOND * (len(samples) // RATE + 2),
        suppress_tokens=[
            *(config.suppress_tokens or ()),
            *range(config.eos_token_id + 1, model.config.vocab_size),
        ],
        length_penalty=0.0,  # The scores are then the sentences' log probabilities.
        output_scores=True,
        return_dict_in_generate=True,
    )
    sentences = tokenizer.batch_decode(beams.sequences, skip_special_tokens=True)
    return Cnet.from_nbest(zip(sentences, beams.sequences_scores.tolist(), strict=True))


def windows(samples: Samples) -> Iterator[Samples]:
    """Whisper hears 30 s at a time, so longer sound is cut where a window's last third is quietest."""
    most, block = _WHISPER_SECONDS * RATE, RATE // 5
    while len(samples) > most:
        powers = np.square(samples[most * 2 // 3 : most]).reshape(-1, block).sum(1)
        cut = most * 2 // 3 + int(powers.argmin()) * block + block // 2
        yield samples[:cut]
        samples = samples[cut:]
    yield samples
