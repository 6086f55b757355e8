"""An n-best list as programs dump it: `[{"text": …, "score": …}, …]` or `[[text, score], …]`.

HyPoradise has a record for each list, with its sentences as `input` and the transcript as `output`.
"""

import re
from collections.abc import Iterator, Sequence

from tracker import limits
from tracker.dialog import Cnet
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError, at, quoted
from tracker.formats import webspeech
from tracker.formats.core import Format, Notes, ReadOptions, Source, Utterance
from tracker.formats.core.json_values import Number, fold, folded, members_of, record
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
_WHISPER_TOKEN = re.compile(r"<\|[^|]*+\|>")


def recognises(source: Source) -> bool:
    is_vosk = {"alternatives.text", "alternatives.confidence"} <= source.json_keys
    if is_vosk or not source.is_json or webspeech.FORMAT.recognises(source):
        return False
    value = next(_lists(source.json[:1]), None)
    first, *others = folded(_entries(value)[:10]) or [None]
    if not isinstance(first, dict):
        is_bare = (
            isinstance(first, str)
            and isinstance(value, dict)
            and bool({"output", "amscore"} & source.json_keys)
        )
        return is_bare or (isinstance(first, list) and list(map(type, first)) in ([str, float], [str, int]))
    name = next((key for key in _TEXTS if key in first), None)
    if name is None or first.keys().isdisjoint(_SCORES) or first.keys() & _NOT_OF_RIVALS:
        return False
    texts = [str(each.get(name)) for each in (first, *others) if isinstance(each, dict)]
    return first.keys() <= _KEYS or likeness(texts) >= RIVALS_ALIKE


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Utterance]:
    for count, value in enumerate(lists := list(_lists(source.json)), 1):
        with at(f"list {count}" if len(lists) > 1 else ""):
            about = members_of(value) if isinstance(value, dict) else {}
            if about.get("final", about.get("isfinal")) is False:
                if count < len(lists):
                    continue
                notes.assume(UNFINISHED)
            apart = about.get("amscore") or about.get("score")
            cnet = Cnet() if about.get("input") == [] else _cnet(value, apart, options, notes)
        id = f"{source.stem}-{count}" if len(lists) > 1 else ""
        said = about["output"] if isinstance(about.get("output"), str) else None
        speaker = "/".join(named(about[key]) for key in (*CHANNEL_NAMES, *SPEAKER_NAMES) if key in about)
        yield Utterance(id, cnet, transcript=said, speaker=speaker)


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


def _cnet(value: object, apart: object, options: ReadOptions, notes: Notes) -> Cnet:
    """`apart` are the scores of bare sentences, where a record lists them beside those."""
    limits.NBEST_SENTENCES.check(len(entries := _entries(value)))
    if not entries:
        raise InputError("expected a list of texts with scores")
    if all(isinstance(entry, str) for entry in entries):
        if not isinstance(apart, list) or len(apart) != len(entries):
            return sentences_to_cnet(
                [Sentence.of(without_sounds(str(each), notes)) for each in entries],
                ScoreDomain.LN,
                options,
                notes,
            )
        entries = list(map(list, zip(entries, apart, strict=True)))
    kinds, sentences = zip(
        *(_sentence(entry, number, notes) for number, entry in enumerate(entries, 1)), strict=True
    )
    if len(names := sorted(set(filter(None, kinds)))) > 1:
        raise InputError(f"the sentences' scores have different names: {', '.join(names)}")
    if "" in kinds and kinds[0] != "confidence":
        raise InputError(f"sentence {kinds.index('') + 1}: it has no score")
    scores = [sentence.score for sentence in sentences if sentence.score is not None]
    if isinstance(value, list):
        if not options.format:
            _check_rivals(folded(entries), sentences, scores)
        if second := second_list(sentences):
            cause = "another utterance's list seems to start here. Put each list in brackets of its own"
            raise InputError(cause, place=f"sentence {second + 1}")
    if kinds[0] == "confidence" and all(0 <= score <= 1 for score in scores):
        return choice_to_cnet(sentences, options, notes)
    domain = options.score_domain or _SCORES[kinds[0]] or likely_domain([scores])
    return sentences_to_cnet(sentences, domain, options, notes)


def _check_rivals(entries: list[object], sentences: Sequence[Sentence], scores: list[float]) -> None:
    """Consecutive words or utterances with confidences are dumped in the same way."""
    for key in (*_UTTERANCE_IDS, *_SENTENCE_IDS):
        count = len({str(each.get(key)) for each in entries if isinstance(each, dict)})
        if count > 1 and (key in _UTTERANCE_IDS or count < len(entries)):
            cause = f"the sentences differ in {quoted(key)} as rivals do not. Give each list its own brackets"
            raise InputError(cause, "format")
    texts = [" ".join(word.text for word in sentence.words) for sentence in sentences]
    keys = entries[0] if isinstance(entries[0], dict) else {}
    is_doubtful = "id" in keys or (max(scores) <= 1 and not may_be_shares([scores]))
    if is_doubtful and "rank" not in keys and len(texts) > 1 and likeness(texts) < RIVALS_ALIKE:
        raise InputError(
            "the texts are so unlike that they may follow one another, and not be rival sentences",
            "format nbest-json",
        )


def _entries(value: object) -> list[object]:
    if isinstance(value, dict):
        value = next((member for key, member in value.items() if fold(key) in _LISTS), None)
    return value if isinstance(value, list) else []


def _sentence(entry: object, number: int, notes: Notes) -> tuple[str, Sentence]:
    """The score's name, if it has one, and the sentence."""
    with at(f"sentence {number}"):
        kind, members = "score", folded(entry)
        if isinstance(members, dict):
            texts, kinds = ([key for key in keys if key in members] for keys in (_TEXTS, _SCORES))
            if len(texts) != 1 or len(kinds) > 1:
                raise InputError(f"expected one text and one score, not {quoted(', '.join(members))}")
            if not kinds:
                return "", Sentence.of(without_sounds(record(members[texts[0]], str), notes))
            kind, members = kinds[0], [members[texts[0]], members[kinds[0]]]
        text, score = record(members, tuple[str, Number])
        if "▁" in text:
            text = text.replace(" ", "").replace("▁", " ")
        return kind, Sentence.of(without_sounds(_WHISPER_TOKEN.sub(" ", text), notes), score)


FORMAT = Format("nbest-json", "N-best list in JSON", recognises, read)
