"""Sorting files that come together into those with cnets and their companions."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tracker.dialog import Dialog
from tracker.errors import InputError
from tracker.formats.core import Job, Source
from tracker.formats.core.numbers import is_number
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.reading import read_contents
from tracker.formats.core.references import is_label_file, transcript_lines, with_references
from tracker.formats.core.registry import recognise
from tracker.formats.core.scores import is_score_file
from tracker.formats.core.symbols import is_symbol_table, keyed_turns

# The name of a field of ReadOptions, and the file for it.
Companion = tuple[str, Source]

_NOTATION = re.compile(r"^\w+\s*:|\(.*\|")


def sorted_out(
    sources: Sequence[Source], open_ids: Collection[str] = ()
) -> tuple[list[Source], list[Companion]]:
    """Transcripts are told by their ids, which are those of the other files or else `open_ids`."""
    found = {source: _format(source) for source in sources}
    roles = {source: _role(source, found[source], "npy" in found.values()) for source in sources}
    main = [source for source in sources if not roles[source]]
    keyed = {source: _ids(source) for source in main if found[source] in ("text", "transcripts", "nbest")}
    if any(keyed.values()):
        ids = set(open_ids) if len(main) == 1 else _utterance_ids(main, keyed)
        for source, keys in keyed.items():
            # A typed sentence can start with another file's name by chance.
            if keys and (keys <= ids or not all(map(str.isalpha, keys & ids))):
                roles[source] = "reference"
    companions = [(role, each) for each, role in roles.items() if role]
    return [each for each in sources if not roles[each]], companions


def shared_out(main: Sequence[Source], companions: Sequence[Companion]) -> list[list[Companion]]:
    """Each file's own companions. They go by name, and otherwise by the ids that they mention."""
    keys = {source: _first_fields(source) for source in main}

    def owner(companion: Source) -> str | None:
        """a.score and a_scores.txt both go with a.txt."""
        stems = (each.stem for each in main if re.match(rf"{re.escape(each.stem)}(?![^\W_])", companion.stem))
        return max(stems, key=len, default=None)

    def own(source: Source) -> list[Companion]:
        named = [each for each in companions if owner(each[1]) == source.stem]
        free = [each for each in companions if owner(each[1]) is None and each[0] not in dict(named)]
        # A key that two lists have does not say whose a score is.
        own_keys = keys[source].difference(*(keys[each] for each in main if each is not source))
        found = named + [each for each in free if each[0] != "scores" or own_keys & _first_fields(each[1])]
        if "reference" not in dict(free):
            return found
        others = [each for each in found if each[0] != "reference"]
        with suppress(InputError):
            dialogs = read_contents(source, with_companions(ReadOptions(keep_ids=True), others)).dialogs
            return others + [each for each in free if each[0] == "reference" and _fits(each[1], dialogs)]
        return found

    return [list(companions)] if len(main) == 1 else list(map(own, main))


def with_companions(options: ReadOptions, companions: Iterable[Companion]) -> ReadOptions:
    """These in place of any that the options have."""
    given: dict[str, Any] = {"words": None, "scores": (), "reference": None, "vocabulary": None}
    for role, source in companions:
        if role != "scores" and given[role]:
            both = f"{given[role].name} and {source.name}"
            raise InputError(f"{both} are companions of the same kind. Open each file together with its own")
        given[role] = (*given[role], source) if role == "scores" else source
    return replace(options, **given)


def _first_fields(source: Source) -> set[str]:
    return {fields[0] for _, fields in source.rows()} if source.head and not source.is_json else set()


def _fits(reference: Source, dialogs: Sequence[Dialog]) -> bool:
    with suppress(InputError):
        return bool(with_references(dialogs, Job(reference)))
    return False


def _format(source: Source) -> str:
    with suppress(InputError):
        return recognise(source).name
    return ""


def _role(source: Source, format: str, beside_frames: bool) -> str:
    """A damaged file is no companion. It is refused by name when its turn comes to be read."""
    with suppress(InputError):
        if is_label_file(source):
            return "reference"
        is_tokens = not format and {"<pad>", "[pad]", "<blank>", "|"} & source.json_keys
        if is_tokens or (beside_frames and source.head and format in ("", "text", "nbest")):
            return "vocabulary"
        return "scores" if is_score_file(source) else "words" if is_symbol_table(source) else ""
    return ""


def _ids(source: Source) -> set[str]:
    """None of a file with scores or steps, since it holds no transcripts."""
    outer = (word for line in source.head for word in line.split()[1:2] + line.split()[1:][-1:])
    has_scores = any(is_number(word) and not word.isdigit() for word in outer)
    if not source.head or has_scores or any(map(_NOTATION.search, source.head)):
        return set()
    with suppress(InputError):
        return {id for _, id, _ in transcript_lines(Job(source))}
    return set()


def _utterance_ids(main: Sequence[Source], keyed: dict[Source, set[str]]) -> set[str]:
    """An n-best list's keys are an utterance's id and a rank."""
    ids = {key.rpartition("-")[0] for keys in keyed.values() for key in keys}
    for source in (source for source in main if not keyed.get(source)):
        try:
            dialogs = read_contents(source, ReadOptions(keep_ids=True)).dialogs
            ids.update(key for key, _ in keyed_turns(dialogs))
        except InputError:
            ids.update([source.stem], (line.split()[0] for line in source.head))
    return ids
