"""An n-best list as programs dump it: `[{"text": …, "score": …}, …]` or `[[text, score], …]`."""

import re
from collections.abc import Iterator, Sequence

from tracker import limits
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, quoted
from tracker.formats.core.contract import Format, Notes, Utterance, at
from tracker.formats.core.json_values import Number, fold, folded, record
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.plain import RIVALS_ALIKE, likeness
from tracker.formats.core.scores import likely_domain, may_be_shares
from tracker.formats.core.sentences import Sentence, choice_to_cnet, sentences_to_cnet
from tracker.formats.core.source import Source

_LISTS = ("nbest", "hypotheses", "hyps", "alternatives", "beams")
_TEXTS = ("text", "transcript", "sentence", "hypothesis", "hyp", "asrhyp")
_SCORES = {"score": None, "confidence": None, "cost": ScoreDomain.COST}
_SCORES |= dict.fromkeys(("logprob", "logp", "avglogprob"), ScoreDomain.LN)
_SCORES |= dict.fromkeys(("probability", "prob", "posterior"), ScoreDomain.PROBABILITY)
# Any other key could be a time or a file's name, so then the texts themselves have to look like rivals.
_KEYS = {*_TEXTS, *_SCORES, "rank", "index", "id", "tokens", "tokenids"}
_TIMES = {"start", "end", "timestamp", "words", "result"}
_UTTERANCE_IDS = ("utt", "uttid", "utterance", "utteranceid", "file", "audio", "path", "key")
_WHISPER_TOKEN = re.compile(r"<\|[^|]*+\|>")


def recognises(source: Source) -> bool:
    is_vosk = {"alternatives.text", "alternatives.confidence"} <= source.json_keys
    if is_vosk or not source.is_json:
        return False
    first, *others = folded(_entries(source.json[0])[:10]) or [None]
    if not isinstance(first, dict):
        return isinstance(first, list) and list(map(type, first)) in ([str, float], [str, int])
    name = next((key for key in _TEXTS if key in first), None)
    if name is None or first.keys().isdisjoint(_SCORES) or first.keys() & _TIMES:
        return False
    texts = [str(each.get(name)) for each in (first, *others) if isinstance(each, dict)]
    return first.keys() <= _KEYS or likeness(texts) >= RIVALS_ALIKE


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    for count, value in enumerate(source.json, 1):
        limits.NBEST_SENTENCES.check(len(entries := _entries(value)))
        if not entries:
            raise InputError("expected a list of texts with scores")
        kinds, sentences = zip(
            *(_sentence(entry, number) for number, entry in enumerate(entries, 1)), strict=True
        )
        if len(names := sorted(set(filter(None, kinds)))) > 1:
            raise InputError(f"the sentences' scores have different names: {', '.join(names)}")
        if "" in kinds and kinds[0] != "confidence":
            raise InputError(f"sentence {kinds.index('') + 1}: it has no score")
        scores = [sentence.score for sentence in sentences if sentence.score is not None]
        if not options.format and isinstance(value, list):
            _check_rivals(folded(entries), sentences, scores)
        if kinds[0] == "confidence" and all(0 <= score <= 1 for score in scores):
            cnet = choice_to_cnet(sentences, options, notes)
        else:
            domain = options.score_domain or _SCORES[kinds[0]] or likely_domain([scores])
            cnet = sentences_to_cnet(sentences, domain, options, notes)
        yield Utterance(f"{source.stem}-{count}" if len(source.json) > 1 else "", cnet)


def _check_rivals(entries: list[object], sentences: Sequence[Sentence], scores: list[float]) -> None:
    """Consecutive words or utterances with confidences are dumped in the same way."""
    for key in _UTTERANCE_IDS:
        if len({str(each.get(key)) for each in entries if isinstance(each, dict)}) > 1:
            raise InputError(f"the sentences differ in {quoted(key)}, so they are not rivals (see --format)")
    texts = [" ".join(word.text for word in sentence.words) for sentence in sentences]
    keys = entries[0] if isinstance(entries[0], dict) else {}
    is_doubtful = "id" in keys or (max(scores) <= 1 and not may_be_shares([scores]))
    if is_doubtful and "rank" not in keys and len(texts) > 1 and likeness(texts) < RIVALS_ALIKE:
        raise InputError(
            "the texts are so unlike that they may follow one another, and not be rival sentences "
            "(see --format nbest-json)"
        )


def _entries(value: object) -> list[object]:
    if isinstance(value, dict):
        value = next((member for key, member in value.items() if fold(key) in _LISTS), None)
    return value if isinstance(value, list) else []


def _sentence(entry: object, number: int) -> tuple[str, Sentence]:
    """The score's name, if it has one, and the sentence."""
    with at(f"sentence {number}"):
        kind, members = "score", folded(entry)
        if isinstance(members, dict):
            texts, kinds = ([key for key in keys if key in members] for keys in (_TEXTS, _SCORES))
            if len(texts) != 1 or len(kinds) > 1:
                raise InputError(f"expected one text and one score, not {quoted(', '.join(members))}")
            if not kinds:
                return "", Sentence.of(record(members[texts[0]], str))
            kind, members = kinds[0], [members[texts[0]], members[kinds[0]]]
        text, score = record(members, tuple[str, Number])
        if "▁" in text:
            text = text.replace(" ", "").replace("▁", " ")
        return kind, Sentence.of(_WHISPER_TOKEN.sub(" ", text), score)


FORMAT = Format("nbest-json", "N-best list in JSON", recognises, read)
