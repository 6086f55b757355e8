"""Whisper's likeliest sentence, with each token's own alternatives as rivals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import torch

from tracker.dialog.alignment import Scores, align
from tracker.dialog.words import EPSILON, normalise
from tracker.errors import InputError, quoted
from tracker.speech.recording import RATE

Samples = npt.NDArray[np.float32]

# Above this probability of no speech, by Whisper's own account, its words are made up.
NO_SPEECH = 0.6
# The alternatives of one token that are followed up, and how far.
_MOST_RIVALS, _FAINTEST, _LONGEST_DETOUR = 5, 0.003, 8
_WINDOW_SECONDS = 30
# On noise it can say one phrase for ever.
_LOOP_REPEATS, _LOOP_TOKENS = 4, 16


@dataclass
class _Branch:
    """It leaves the sentence at the token `start`, and once done holds the rest of its own sentence."""

    start: int
    probability: float
    tokens: list[int]


def prompt_for(config: Any, language: str) -> tuple[list[int], str]:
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


def steps(
    samples: Samples, model: Any, processor: Any, prompt: list[int], seconds: float = _WINDOW_SECONDS
) -> Iterator[Scores]:
    features, tokenizer = processor
    for part in windows(samples, seconds):
        sound = features(part, sampling_rate=RATE, return_tensors="pt").input_features
        decoder = _Decoder(model, sound, prompt, tokenizer.eos_token_id)
        if decoder.no_speech > NO_SPEECH:
            continue
        best, branches = decoder.sentence()
        if best[-1] != decoder.end and len(part) > 4 * RATE:
            # Some scripts take so many tokens that the decoder runs out of positions.
            yield from steps(part, model, processor, prompt, len(part) / RATE * 0.6)
            continue
        decoder.follow(branches, best)
        sentences = [best, *(best[: each.start] + each.tokens for each in branches)]
        texts = tokenizer.batch_decode(sentences, skip_special_tokens=True)
        rivals = zip(texts[1:], (each.probability for each in branches), strict=True)
        # A branch can rejoin the sentence in the middle of a character.
        yield from _aligned(texts[0].split(), [(text.split(), p) for text, p in rivals if "�" not in text])


def windows(samples: Samples, seconds: float = _WINDOW_SECONDS) -> Iterator[Samples]:
    """Whisper hears 30 s at a time, so longer sound is cut where a window's last third is quietest."""
    block = RATE // 5
    most = int(seconds * RATE) // block
    while len(samples) > most * block:
        powers = np.square(samples[: most * block]).reshape(-1, block).sum(1)[most * 2 // 3 :]
        cut = (most * 2 // 3 + int(powers.argmin())) * block + block // 2
        yield samples[:cut]
        samples = samples[cut:]
    yield samples


class _Decoder:
    """The sentence and all of its branches lie in one sequence, so they share the attention to the sound.

    A mask lets each token see only its own branch, and the sentence up to where that branch left it.
    """

    def __init__(self, model: Any, sound: torch.Tensor, prompt: list[int], end: int) -> None:
        self.model, self.prompt, self.end = model, prompt, end
        self.room = model.config.max_target_positions - len(prompt) - _LONGEST_DETOUR
        self.heard = model.get_encoder()(sound)
        self.cache: Any = None
        self.first = self._logits(prompt)
        # The token for no speech comes just before that for no timestamps, which ends the prompt.
        self.no_speech = float(self.first[0].softmax(0)[prompt[-1] - 1])

    def sentence(self) -> tuple[list[int], list[_Branch]]:
        """The likeliest token at each point, and a branch for each of its alternatives."""
        tokens: list[int] = []
        branches: list[_Branch] = []
        logits = self.first[-1:].index_fill(1, torch.tensor(self.end), -torch.inf)
        while len(tokens) < self.room:
            scores, ids = (each[0].tolist() for each in self._words(logits).topk(1 + _MOST_RIVALS))
            others = zip(scores[1:], ids[1:], strict=True)
            branches += [_Branch(len(tokens), p, [id]) for p, id in others if p >= _FAINTEST]
            tokens.append(ids[0])
            if kept := _before_loop(tokens):
                return [*tokens[:kept], self.end], [each for each in branches if each.start < kept]
            if ids[0] == self.end:
                break
            logits = self._logits(ids[:1])
        return tokens, branches

    def follow(self, branches: list[_Branch], best: list[int]) -> None:
        """Extend each branch by its likeliest tokens until it rejoins the sentence. Others are dropped."""
        shared = torch.arange(self.cache.get_seq_length()) - len(self.prompt)
        owners: list[int] = []
        going = list(range(len(branches)))
        for length in range(_LONGEST_DETOUR):
            going = [each for each in going if not _rejoins(branches[each], best, self.end)]
            if not going or length == _LONGEST_DETOUR - 1:
                break
            owners += going
            starts = torch.tensor([branches[each].start for each in going])[:, None]
            visible = torch.cat([shared < starts, torch.tensor(owners) == torch.tensor(going)[:, None]], 1)
            logits = self._logits(
                [branches[each].tokens[-1] for each in going],
                decoder_position_ids=starts.T + len(self.prompt) + length,
                decoder_attention_mask=torch.where(visible, 0.0, -torch.inf)[None, None],
            )
            for each, token in zip(going, self._words(logits).argmax(1).tolist(), strict=True):
                branches[each].tokens.append(token)
        branches[:] = [branch for each, branch in enumerate(branches) if each not in going]

    def _logits(self, tokens: list[int], **layout: torch.Tensor) -> torch.Tensor:
        given = {"encoder_outputs": self.heard, "cache": self.cache, "use_cache": True}
        output = self.model(decoder_input_ids=torch.tensor([tokens]), **given, **layout)
        self.cache = output.cache
        return torch.as_tensor(output.logits[0])

    def _words(self, logits: torch.Tensor) -> torch.Tensor:
        """Probabilities of the text's tokens and its end, without the marks of music and the like."""
        marks = [each for each in self.model.generation_config.suppress_tokens or () if each < self.end]
        return logits[:, : self.end + 1].index_fill(1, torch.tensor(marks).long(), -torch.inf).softmax(1)


def _rejoins(branch: _Branch, best: list[int], end: int) -> bool:
    """Once it comes to a token that the sentence has a little further on, it takes the rest from there."""
    ahead = best[branch.start : branch.start + len(branch.tokens) + 2]
    if branch.tokens[-1] != end and len(branch.tokens) > 1 and branch.tokens[-1] in ahead:
        branch.tokens += best[branch.start + ahead.index(branch.tokens[-1]) + 1 :]
        return True
    return branch.tokens[-1] == end


def _before_loop(tokens: list[int]) -> int:
    """If the tokens end in a phrase said over and over, their length up to its first end. Otherwise 0."""
    for period in range(1, len(tokens) // _LOOP_REPEATS + 1):
        repeats = max(_LOOP_REPEATS, _LOOP_TOKENS // period)
        if tokens[-period * repeats :] == tokens[-period:] * repeats:
            return len(tokens) - period * (repeats - 1)
    return 0


def _aligned(best: list[str], rivals: Sequence[tuple[list[str], float]]) -> Iterator[Scores]:
    """Where a branch differs, its words get its token's probability. The sentence's word keeps the rest."""
    # With this weight the sentence leads every step, and the rivals' shares can be scaled back.
    total = 2 * sum(p for _, p in rivals) + 1
    for step in align([(best, total - sum(p for _, p in rivals)), *rivals])[0]:
        word, *others = step
        scores = {each: step[each] * total for each in others}
        mass = max(1.0, sum(scores.values()) / 0.9)
        scores = {each: round(score / mass, 4) for each, score in scores.items()}
        if any(normalise(each, False) != EPSILON for each in step):
            ranked = ({word: round(1 - sum(scores.values()), 4)} | scores).items()
            yield dict(sorted(ranked, key=lambda pair: -pair[1]))
