"""An n-best list as programs dump it: `[{"text": …, "score": …}, …]` or `[[text, score], …]`.

HyPoradise has a record for each list, with its sentences as `input` and the transcript as `output`.
ESPnet's data.json has one for each utterance's id, with natural-log scores.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from tracker import limits
from tracker.dialog import Cnet
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats import webspeech
from tracker.formats.core import Format, Job, Source, Utterance
from tracker.formats.core.json_values import Number, each_at, fold, folded, members_of, record
from tracker.formats.core.plain import RIVALS_ALIKE, likeness
from tracker.formats.core.scores import likely_domain, may_be_shares
from tracker.formats.core.second_list import second_list
from tracker.formats.core.segments import UNFINISHED
from tracker.formats.core.sentences import Sentence, choice_to_cnet, sentences_to_cnet
from tracker.formats.core.sounds import without_sounds
from tracker.formats.core.speakers import CHANNEL_NAMES, SPEAKER_NAMES, named

_LISTS = ("nbest", "hypotheses", "hyps", "alternatives", "beams", "input")
_TEXTS = ("text", "transcript", "sentence", "hypothesis", "hyp", "asrhyp")
_SCORES = {"score": None, "confidence": None, "cost": ScoreDomain.COST}
_SCORES |= dict.fromkeys(("logprob", "logp", "avglogprob"), ScoreDomain.LN)
_SCORES |= dict.fromkeys(("probability", "prob", "posterior"), ScoreDomain.PROBABILITY)
# Any other key could be a time or a file's name, so then the texts themselves have to look like rivals.
_KEYS = {*_TEXTS, *_SCORES, "rank", "index", "id", "tokens", "tokenids"}
_NOT_OF_RIVALS = {"start", "end", "timestamp", "words", "result", "speaker", "channel", "final", "isfinal"}
_UTTERANCE_IDS = ("utt", "uttid", "utterance", "utteranceid", "file", "audio", "path", "key", "turn")
_SENTENCE_IDS = ("id", "rank", "index")
_BETWEEN_WORDS = re.compile(r"<(?:sos/eos|sos|eos|space)>|▁")
_WHISPER_TOKEN = re.compile(r"<\|[^|]*+\|>")


class _Output(Struct, rename=fold):
    """One of ESPnet's sentences. `text` is what was really said."""

    rec_text: str
    score: Number | None = None
    text: str | None = None


class _Decoded(Struct):
    output: list[_Output]


def recognises(source: Source) -> bool:
    is_vosk = {"alternatives.text", "alternatives.confidence"} <= source.json_keys
    if is_vosk or not source.is_json or webspeech.FORMAT.recognises(source):
        return False
    value = next(_lists(source.json[:1]), None)
    first, *others = folded(_entries(value)[:10]) or [None]
    if not isinstance(first, dict):
        is_record = isinstance(value, dict) and bool({"output", "amscore"} & source.json_keys)
        is_bare = is_record and isinstance(first, str)
        return is_bare or (isinstance(first, list) and list(map(type, first)) in ([str, float], [str, int]))
    name = next((key for key in _TEXTS if key in first), None)
    if name is None or first.keys().isdisjoint(_SCORES) or first.keys() & _NOT_OF_RIVALS:
        return False
    texts = [str(each.get(name)) for each in (first, *others) if isinstance(each, dict)]
    return first.keys() <= _KEYS or likeness(texts) >= RIVALS_ALIKE


def read(job: Job) -> Iterator[Utterance]:
    for count, value in enumerate(lists := list(_lists(job.source.json)), 1):
        with at(f"list {count}" if len(lists) > 1 else ""):
            about = members_of(value) if isinstance(value, dict) else {}
            if about.get("final", about.get("isfinal")) is False:
                if count < len(lists):
                    continue
                job.assume(UNFINISHED)
            apart = about.get("amscore") or about.get("score")
            cnet = Cnet() if about.get("input") == [] else _cnet(value, apart, job)
        said = about["output"] if isinstance(about.get("output"), str) else None
        speaker = "/".join(named(about[key]) for key in (*CHANNEL_NAMES, *SPEAKER_NAMES) if key in about)
        yield Utterance(job.name(count, len(lists)), cnet, transcript=said, speaker=speaker)


def _lists(values: list[object]) -> Iterator[object]:
    """A value is one list, or a list of several."""
    for value in values:
        match value:
            case [[dict() | list(), *_], *_]:
                yield from value
            case [dict(first), *_] if _entries(first):
                yield from value
            case _:
                yield value


def _cnet(value: object, apart: object, job: Job) -> Cnet:
    """`apart` are the scores of bare sentences, where a record lists them beside those."""
    limits.NBEST_SENTENCES.check(len(entries := _entries(value)))
    if not entries:
        raise InputError("expected a list of texts with scores")
    if all(isinstance(entry, str) for entry in entries):
        if not isinstance(apart, list) or len(apart) != len(entries):
            return sentences_to_cnet([_said(each, None, job) for each in entries], ScoreDomain.LN, job)
        entries = list(map(list, zip(entries, apart, strict=True)))
    kinds, sentences = zip(*each_at("sentence", entries, lambda entry: _sentence(entry, job)), strict=True)
    if len(names := sorted(set(filter(None, kinds)))) > 1:
        raise InputError(f"the sentences' scores have different names: {', '.join(names)}")
    if "" in kinds and kinds[0] != "confidence":
        raise InputError(f"sentence {kinds.index('') + 1}: it has no score")
    scores = [sentence.score for sentence in sentences if sentence.score is not None]
    if isinstance(value, list):
        if not job.options.format:
            _check_rivals(folded(entries), sentences, scores)
        if second := second_list(sentences):
            cause = "another utterance's list seems to start here. Put each list in brackets of its own"
            raise InputError(cause, place=f"sentence {second + 1}")
    if kinds[0] == "confidence" and all(0 <= score <= 1 for score in scores):
        return choice_to_cnet(sentences, job)
    domain = job.options.score_domain or _SCORES[kinds[0]] or likely_domain([scores])
    return sentences_to_cnet(sentences, domain, job)


def _check_rivals(entries: list[object], sentences: Sequence[Sentence], scores: list[float]) -> None:
    """Consecutive words or utterances with confidences are dumped in the same way."""
    for key in (*_UTTERANCE_IDS, *_SENTENCE_IDS):
        count = len({str(each.get(key)) for each in entries if isinstance(each, dict)})
        if count > 1 and (key in _UTTERANCE_IDS or count < len(entries)):
            cause = f"the sentences differ in {quoted(key)} as rivals do not. Give each list its own brackets"
            raise InputError(cause, "format")
    texts = [sentence.text for sentence in sentences]
    keys = entries[0] if isinstance(entries[0], dict) else {}
    is_doubtful = "id" in keys or (max(scores) <= 1 and not may_be_shares([scores]))
    if is_doubtful and "rank" not in keys and len(texts) > 1 and likeness(texts) < RIVALS_ALIKE:
        cause = "the texts are so unlike that they may follow one another, and not be rival sentences"
        raise InputError(cause, "format nbest-json")


def _entries(value: object) -> list[object]:
    if isinstance(value, dict):
        value = next((member for key, member in value.items() if fold(key) in _LISTS), None)
    return value if isinstance(value, list) else []


def _sentence(entry: object, job: Job) -> tuple[str, Sentence]:
    """The score's name, if it has one, and the sentence."""
    kind, members = "score", folded(entry)
    if isinstance(members, dict):
        texts, kinds = ([key for key in keys if key in members] for keys in (_TEXTS, _SCORES))
        if len(texts) != 1 or len(kinds) > 1:
            raise InputError(f"expected one text and one score, not {quoted(', '.join(members))}")
        if not kinds:
            return "", _said(members[texts[0]], None, job)
        kind, members = kinds[0], [members[texts[0]], members[kinds[0]]]
    return kind, _said(*record(members, tuple[str, Number]), job)


def _said(value: object, score: float | None, job: Job) -> Sentence:
    if "▁" in (text := record(value, str)):
        text = text.replace(" ", "").replace("▁", " ")
    return Sentence.of(without_sounds(_WHISPER_TOKEN.sub(" ", text), job), score)


def _read_espnet(job: Job) -> Iterator[Utterance]:
    for value in job.source.json:
        # The ids are keys, and keep their spelling.
        members = members_of(record(value, dict[str, Any]))
        for id, entry in record(members.get("utts", {}), dict[str, Any]).items():
            with at(f"utterance {quoted(id)}"):
                outputs = record(folded(entry), _Decoded).output
                rivals = [Sentence.of(_BETWEEN_WORDS.sub(" ", each.rec_text), each.score) for each in outputs]
                cnet = sentences_to_cnet(rivals, ScoreDomain.LN, job)
            yield Utterance(id, cnet, transcript=outputs[0].text if outputs else None)


FORMAT = Format("nbest-json", "N-best list in JSON", recognises, read)
ESPNET = Format("espnet", "ESPnet results", lambda source: "utts" in source.json_keys, _read_espnet)
