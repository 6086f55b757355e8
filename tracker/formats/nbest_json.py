"""An n-best list as programs dump it: `[{"text": …, "score": …}, …]` or `[[text, score], …]`."""

from collections.abc import Iterator

from tracker import limits
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, quoted
from tracker.formats.core.contract import Format, Notes, Utterance, at
from tracker.formats.core.json_values import Number, fold, folded, record
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.plain import RIVALS_ALIKE, likeness
from tracker.formats.core.scores import likely_domain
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
        if len(set(kinds)) > 1:
            raise InputError(f"the sentences' scores have different names: {', '.join(sorted(set(kinds)))}")
        scores = [sentence.score for sentence in sentences]
        if kinds[0] == "confidence" and all(0 <= score <= 1 for score in scores):
            cnet = choice_to_cnet(sentences, options, notes)
        else:
            domain = options.score_domain or _SCORES[kinds[0]] or likely_domain([scores])
            cnet = sentences_to_cnet(sentences, domain, options, notes)
        yield Utterance(f"{source.stem}-{count}" if len(source.json) > 1 else "", cnet)


def _entries(value: object) -> list[object]:
    if isinstance(value, dict):
        value = next((member for key, member in value.items() if fold(key) in _LISTS), None)
    return value if isinstance(value, list) else []


def _sentence(entry: object, number: int) -> tuple[str, Sentence]:
    """The score's name, and the sentence."""
    with at(f"sentence {number}"):
        kind, members = "score", folded(entry)
        if isinstance(members, dict):
            texts, kinds = ([key for key in keys if key in members] for keys in (_TEXTS, _SCORES))
            if len(texts) != 1 or len(kinds) != 1:
                raise InputError(f"expected one text and one score, not {quoted(', '.join(members))}")
            kind, members = kinds[0], [members[texts[0]], members[kinds[0]]]
        return kind, Sentence.of(*record(members, tuple[str, Number]))


FORMAT = Format("nbest-json", "N-best list in JSON", recognises, read)
