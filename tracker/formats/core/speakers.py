"""Who spoke when: several channels as one run of utterances, and utterances as a dialog with one user."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tracker.dialog import Cnet, Dialog, Step, Turn
from tracker.errors import InputError, quoted
from tracker.formats.core import Job

# As columns and keys are named, folded.
SPEAKER_NAMES = ("speaker", "speakerid", "speakerlabel", "speakertag", "speakername", "spk", "role")
CHANNEL_NAMES = ("channel", "channelid", "channeltag", "channellabel")
# In place of a name, where a file only marks that someone else speaks.
THE_OTHER = object()
_NAMED = 5
_NOBODY = ("", "none", "unknown", "pending", "?", "na", "<na>")


class Stretch(NamedTuple):
    """Words of one speaker. `start` places them where they have no times of their own."""

    cnet: Cnet
    speaker: str = ""
    channel: str = ""
    recording: str = ""
    start: float | None = None

    def part(self, first: int, last: int) -> "Stretch":
        return self._replace(cnet=cnet_of(self.cnet.steps[first:last]))

    @property
    def first_time(self) -> float | None:
        return next((step.times[0] for step in self.cnet.steps if step.times), self.start)


class Voice(NamedTuple):
    speaker: str
    recording: str


_Voices = Mapping[str, Voice]


def cnet_of(steps: Sequence[Step]) -> Cnet:
    """Their hypotheses get new ids."""
    scores = ({each.word: each.score for each in step.hypotheses} for step in steps)
    return Cnet.from_scores(scores, [step.times for step in steps])


def named(label: object) -> str:
    return "" if str(label).strip().lower() in _NOBODY else str(label).strip()


def as_first_spelt(speaker: str, spellings: dict[str, str]) -> str:
    """A name that was typed in another letter case is the same person's."""
    return spellings.setdefault(unicodedata.normalize("NFKC", speaker).casefold().rstrip(".:"), speaker)


def by_speaker(stretch: Stretch, speakers: Sequence[object]) -> Iterator[Stretch]:
    """Cut where the steps' speaker changes. A step that has none goes with the one before it."""
    speaker = stretch.speaker or next(filter(None, map(named, speakers)), "")
    names = [speaker := named(each) or speaker for each in speakers]
    first = 0
    for name, group in groupby(names):
        yield stretch.part(first, first := first + len(list(group)))._replace(speaker=name)


def in_turn(stretches: Iterable[Stretch]) -> Iterator[Stretch]:
    """Each recording's stretches as they were spoken. The speaker is the channel, where that tells more."""
    recordings: dict[str, list[Stretch]] = {}
    for each in stretches:
        recordings.setdefault(each.recording, []).append(each)
    for pieces in recordings.values():
        channels, speakers = {each.channel for each in pieces}, {each.speaker for each in pieces}
        are_shared = len({(each.channel, each.speaker) for each in pieces}) > len(channels)
        for each in _interleaved(pieces) if len(channels) > 1 else pieces:
            name = each.speaker or ("unknown" if any(speakers) else each.channel)
            if len(channels) > 1:
                name = f"{each.channel}/{name}" if are_shared else each.channel or "unknown"
            yield each._replace(speaker=name)


def _interleaved(stretches: list[Stretch]) -> list[Stretch]:
    """A pause in which another channel speaks ends an utterance. Talking over one another does not."""
    middles = sorted(sum(step.times) / 2 for each in stretches for step in each.cnet.steps if step.times)
    pieces: list[Stretch] = []
    for each in stretches:
        timed = [(index, step.times) for index, step in enumerate(each.cnet.steps) if step.times]
        cuts = [
            index
            for (_, before), (index, after) in pairwise(timed)
            if (next_one := bisect_right(middles, before[1])) < len(middles) and middles[next_one] < after[0]
        ]
        pieces += (each.part(*ends) for ends in pairwise([0, *cuts, len(each.cnet.steps)]))
    return by_time(pieces)


def by_time(pieces: list[Stretch]) -> list[Stretch]:
    """They stay as they are unless all have a time."""
    are_placed = all(each.first_time is not None for each in pieces)
    return sorted(pieces, key=lambda each: each.first_time or 0.0) if are_placed else pieces


def speakers_of(dialogs: Iterable[Dialog], voices: _Voices) -> dict[str, str]:
    """Each speaker, with their first words."""
    speakers: dict[str, str] = {}
    for dialog in dialogs:
        if (voice := voices.get(dialog.id)) and voice.speaker not in speakers:
            speakers[voice.speaker] = " ".join(dialog.turns[0].cnet.best_path())
    return speakers


def some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:_NAMED]) + (f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else "")


def with_user(dialogs: tuple[Dialog, ...], voices: _Voices, job: Job) -> tuple[Dialog, ...]:
    """A dialog for each recording, if the options say who the user is. Speakers are never joined unasked."""
    speakers, wanted = speakers_of(dialogs, voices), job.options.speaker
    listed = some_of([f"{name[:40]} ({quoted(words, 30)})" for name, words in speakers.items()])
    if wanted is None:
        if len(speakers) > 1:
            text = f"has {len(speakers)} speakers: {listed}"
            if job.options.join:
                raise InputError(f"it {text}. Say which speaker or channel is the user", "speaker")
            job.assume(f"The file {text}. Naming the user makes one dialog of it.", "speaker")
        return dialogs
    alike = (name for name in speakers if name.casefold() == wanted.casefold())
    if not (user := wanted if wanted in speakers else next(alike, "")):
        known = f"the speakers are {listed}" if speakers else "the file does not say who spoke"
        raise InputError(f"there is no speaker {quoted(wanted)}; {known}", "speaker")
    job.assume(f"The user is {user}. What others say is the system's text.", "speaker", user)
    calls = _calls(dialogs, voices, user, job)
    return tuple(
        Dialog(job.name(n, len(calls)), turns, dialogs[0].source) for n, turns in enumerate(calls, 1)
    )


def _calls(dialogs: Iterable[Dialog], voices: _Voices, user: str, job: Job) -> list[tuple[Turn, ...]]:
    """The user's turns in each recording, each with what the others said before it as the system's text."""
    recordings: dict[str, tuple[list[Turn], list[str]]] = {}
    for dialog in dialogs:
        speaker, recording = voices.get(dialog.id, Voice(user, dialog.id))
        turns, prompt = recordings.setdefault(recording, ([], []))
        for turn in dialog.turns:
            if speaker == user:
                turns.append(replace(turn, system_text=" ".join(prompt) or turn.system_text))
                prompt.clear()
            else:
                prompt += turn.cnet.best_path()
    for last in (quoted(" ".join(prompt)) for _, prompt in recordings.values() if prompt):
        job.assume(f"The user does not answer {last}, so it is left out.", kind="unanswered")
    return [tuple(turns) for turns, _ in recordings.values() if turns]
