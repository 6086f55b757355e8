"""The one record that every service's reply is mapped to, and the rules that turn it into utterances."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from tracker import limits
from tracker.dialog import Cnet
from tracker.errors import InputError, at
from tracker.formats.core import Job
from tracker.formats.core.sentences import PLACEHOLDERS, Sentence, Word, choice_to_cnet
from tracker.formats.core.sounds import marked_words, without_sounds
from tracker.formats.core.speakers import THE_OTHER, Stretch, by_speaker, named

UNFINISHED = "The last result is not final, and is read as it stood when the stream ended."


class Segment(NamedTuple):
    """A stretch of a reply: the recogniser's choice, then its rivals."""

    sentences: Sequence[Sentence]
    speaker: object = None
    channel: object = None
    recording: object = None
    start: float | None = None
    is_final: bool = True
    # Names a stretch that a stream sends more than once.
    key: Hashable = None
    # Its words may go back over earlier segments, to say who spoke them. Only its text is new.
    is_summary: bool = False
    # The recogniser's own cnet, as words with rivals.
    steps: Sequence[Word] = ()
    are_logs: bool = False

    @property
    def words(self) -> Sequence[Word]:
        return self.sentences[0].words if self.sentences else ()

    def with_words(self, words: Sequence[Word]) -> "Segment":
        return self._replace(sentences=[Sentence(words, self.sentences[0].score), *self.sentences[1:]])


def stretches(segments: Iterable[Segment], job: Job) -> Iterator[Stretch]:
    """What was said, cut wherever the speaker changes."""
    lanes: dict[object, list[tuple[int, Segment]]] = {}
    for number, segment in enumerate(_alternated(_settled(segments, job), job), 1):
        lanes.setdefault((segment.recording, segment.channel), []).append((number, segment))
    size, numbered = 0, (pair for lane in lanes.values() for pair in _without_summaries(lane, job))
    for number, segment in sorted(numbered, key=lambda pair: pair[0]):
        with at(f"segment {number}"):
            for stretch in _stretches(segment, job):
                limits.FILE_HYPOTHESES.check(size := size + stretch.cnet.arc_count)
                yield stretch


def _settled(segments: Iterable[Segment], job: Job) -> list[Segment]:
    """An interim result gives way to whatever follows it, and a final one only to its own next version."""
    kept: dict[object, Segment] = {}
    for count, segment in enumerate(segments):
        lane = (segment.recording, segment.channel)
        if not segment.is_summary or segment.sentences[0].text:
            kept.pop(lane, None)
        place = (lane, segment.key) if segment.key is not None else count if segment.is_final else lane
        if segment.is_final >= kept.get(place, segment).is_final:
            kept[place] = segment
    limits.DIALOGS.check(len(kept))
    if any(each.words and not each.is_final for each in kept.values()):
        if not any(each.is_final for each in kept.values()):
            raise InputError("it holds only interim results; save the reply once it is final")
        job.assume(UNFINISHED)
    return list(kept.values())


def _alternated(segments: list[Segment], job: Job) -> Iterator[Segment]:
    are_marked, speaker = any(each.speaker is THE_OTHER for each in segments[1:]), 1
    for index, segment in enumerate(segments):
        if is_change := segment.speaker is THE_OTHER:
            speaker = 3 - speaker if index else speaker
        if are_marked:
            job.assume("The file marks changes of speaker, and names nobody. Two are taken to alternate.")
        is_unnamed = is_change or segment.speaker is None
        yield segment._replace(speaker=speaker if are_marked else None) if is_unnamed else segment


def _without_summaries(lane: list[tuple[int, Segment]], job: Job) -> Iterator[tuple[int, Segment]]:
    """One channel's segments, with nothing but speech in them, and with the speakers that summaries name."""
    heard: list[Word] = []
    labels: dict[object, Word] = {}
    spoken = []
    for number, segment in lane:
        if segment.is_summary and (count := _repeated(segment.sentences[0], heard)):
            labels |= {word.start if word.times else index: word for index, word in enumerate(segment.words)}
            new, text = segment.words[count:], segment.sentences[0].text
            is_old = _letters(text) == _letters("".join(word.text for word in segment.words))
            first = Sentence(new, segment.sentences[0].score, "" if is_old else text)
            segment = segment._replace(sentences=[first, *segment.sentences[1:]] if new else [first])
        segment = segment._replace(sentences=[speech(each, job) for each in segment.sentences])
        if segment.steps:
            steps = _completed(segment.steps, [(word, False) for word in segment.words])
            segment = segment._replace(sentences=[speech(Sentence(steps), job)])
        heard += segment.words
        spoken.append((number, segment))
    labelled = iter(_with_speakers(heard, list(labels.values())))
    return ((n, it.with_words([next(labelled) for _ in it.words])) for n, it in spoken if it.sentences)


def _repeated(summary: Sentence, heard: Sequence[Word]) -> int:
    """How many of its words were heard before. Times tell best, as a summary may spell them anew."""
    words = summary.words
    if not (heard and words) or not summary.text.strip():
        return len(words) if heard else 0
    if (first := words[0].times) and heard[0].times and heard[-1].times:
        end = heard[-1].times[1]
        return sum(sum(word.times or ()) / 2 <= end for word in words) if first[0] < heard[0].times[1] else 0
    return max(len(words) - len(summary.text.split()), 0) if len(words) > len(heard) else 0


def _with_speakers(words: list[Word], labels: list[Word]) -> list[Word]:
    """Each word takes the speaker of the label at its time, or else of the same word among the labels."""
    timed = sorted((label for label in labels if label.times), key=lambda label: label.start or 0.0)
    starts = [label.start or 0.0 for label in timed]
    found = {
        index: timed[max(bisect_right(starts, sum(word.times) / 2) - 1, 0)]
        for index, word in enumerate(words)
        if timed and word.times
    }
    if labels and len(found) < len(words):
        for _, start, end, first, last in _edits([_letters(each.text) for each in words], labels):
            for index, label in zip(range(start, end), labels[first:last], strict=False):
                found.setdefault(index, label)
    return [word._replace(speaker=found[n].speaker) if n in found else word for n, word in enumerate(words)]


def speech(sentence: Sentence, job: Job) -> Sentence:
    """Every word of the text, without descriptions of sounds, and with no confidence where it is 0."""

    def given(word: Word) -> Word:
        if word.confidence == 0:
            job.assume(PLACEHOLDERS)
        return word._replace(confidence=word.confidence or None, rivals=list(map(given, word.rivals)))

    words = [given(word) for word in sentence.words if word.text.strip() or word.rivals]
    marked = marked_words(sentence.text.strip() or " ".join(word.text for word in words), job)
    return Sentence(_completed(words, [(Word(text), is_sound) for text, is_sound in marked]), sentence.score)


def _completed(words: Sequence[Word], wanted: Sequence[tuple[Word, bool]]) -> list[Word]:
    """`words`, with those of `wanted` that they lack, and without those that it marks as sounds."""
    known = {_letters(word.text) for word, _ in wanted}
    spellings = ([_letters(each.text) for each in (word, *word.rivals)] for word in words)
    keys = [next(filter(known.__contains__, each), each[0]) for each in spellings]
    completed: list[Word] = []
    for kind, start, end, first, last in _edits(keys, [word for word, _ in wanted]):
        listed, written = words[start:end], wanted[first:last]
        said = [word for word, is_sound in written if not is_sound]
        if kind == "equal":
            completed += (word for word, (_, is_sound) in zip(listed, written, strict=True) if not is_sound)
        elif said or not written:
            listed = [word for word in listed if word.rivals or without_sounds(word.text)]
            completed += _reconciled(listed, [word for word in said if _letters(word.text)])
    return completed


def _reconciled(listed: list[Word], said: list[Word]) -> list[Word]:
    """The list may spell the same speech otherwise, as "twenty five" for 25. It may also lack a word."""
    spelt = "".join(_letters(word.text) for word in listed)
    lacking = [word for word in said if (letters := _letters(word.text)).isalpha() and letters not in spelt]
    texts = {word.text for word in lacking}
    numbers = [index for index, word in enumerate(said) if not _letters(word.text).isalpha()]
    if spelt == "".join(_letters(word.text) for word in said) or (len(listed) >= len(said) and not lacking):
        return listed
    if len(listed) < len(said):
        return said
    if numbers:
        count = sum(word.text in texts for word in said[: numbers[0]])
        return [*lacking[:count], *listed, *lacking[count:]]
    if len(listed) > len(said):
        return listed
    pairs = zip(listed, said, strict=True)
    return [own._replace(rivals=[*own.rivals, word]) if word.text in texts else own for own, word in pairs]


def _edits(keys: list[str], words: Sequence[Word]) -> Sequence[tuple[str, int, int, int, int]]:
    if keys == (others := [_letters(word.text) for word in words]):
        return [("equal", 0, len(keys), 0, len(keys))]
    # Its default leaves a long text's commonest words out of the search. A loop would take cubic time.
    return SequenceMatcher(None, keys, others).get_opcodes()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _stretches(segment: Segment, job: Job) -> Iterator[Stretch]:
    # Numbers stand in for the times, to show which steps the choice's words have become.
    numbered = segment.with_words([word._replace(start=n, end=n) for n, word in enumerate(segment.words)])
    cnet = choice_to_cnet(numbered.sentences, job, segment.are_logs)
    words = [segment.words[int(step.times[0])] if step.times else Word("") for step in cnet.steps]
    timed = Cnet.from_scores(cnet.scores(), [word.times for word in words])
    voice = named(segment.speaker), named(segment.channel)
    whole = Stretch(timed, *voice, str(segment.recording), segment.start)
    return by_speaker(whole, [word.speaker for word in words])
