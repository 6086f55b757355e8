"""Who spoke when: several channels as one run of utterances, and utterances as a dialog with one user."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tracker.dialog import Cnet, Dialog, Turn
from tracker.errors import InputError, quoted
from tracker.formats.core import Notes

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
        steps = self.cnet.steps[first:last]
        scores = ({each.word: each.score for each in step.hypotheses} for step in steps)
        return self._replace(cnet=Cnet.from_scores(scores, [step.times for step in steps]))

    @property
    def first_time(self) -> float | None:
        return next((step.times[0] for step in self.cnet.steps if step.times), self.start)


class Voice(NamedTuple):
    speaker: str
    recording: str


def named(label: object) -> str:
    return "" if str(label).strip().lower() in _NOBODY else str(label).strip()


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
    are_placed = all(each.first_time is not None for each in pieces)
    return sorted(pieces, key=lambda each: each.first_time or 0.0) if are_placed else pieces


def speakers_of(dialogs: Iterable[Dialog], voices: Mapping[str, Voice]) -> dict[str, str]:
    """Each speaker, with their first words."""
    speakers: dict[str, str] = {}
    for dialog in dialogs:
        if (voice := voices.get(dialog.id)) and voice.speaker not in speakers:
            speakers[voice.speaker] = " ".join(dialog.turns[0].cnet.best_path())
    return speakers


def listed(speakers: Mapping[str, str]) -> str:
    some = [f"{name[:40]} ({quoted(words, 30)})" for name, words in list(speakers.items())[:_NAMED]]
    return ", ".join(some) + (f" and {len(speakers) - _NAMED:,} more" if len(speakers) > _NAMED else "")


def conversations(
    dialogs: Sequence[Dialog], voices: Mapping[str, Voice], user: str, notes: Notes
) -> Iterator[tuple[Turn, ...]]:
    """The user's turns in each recording, each with what the others said before it as the system's text."""
    speakers = speakers_of(dialogs, voices)
    if user not in speakers:
        wanted, user = user, next((name for name in speakers if name.casefold() == user.casefold()), "")
        if not user:
            known = f"the speakers are {listed(speakers)}" if speakers else "the file does not say who spoke"
            raise InputError(f"there is no speaker {quoted(wanted)}; {known}", "speaker")
    notes.assume(f"The user is {user}. What others say is the system's text.", "speaker", user)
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
    for turns, prompt in recordings.values():
        if prompt:
            notes.assume_once(
                "unanswered", f"The user does not answer {quoted(' '.join(prompt))}, so it is left out."
            )
        yield from [tuple(turns)] if turns else []
