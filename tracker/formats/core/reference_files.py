"""Files that say what was really said: DSTC2's label.json, Kaldi's `text` and sclite's trn."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.dialog import Dialog
from tracker.errors import InputError, quoted
from tracker.formats.core import Notes, Source
from tracker.formats.core.dstc2_records import Label, with_labels
from tracker.formats.core.json_values import messages
from tracker.formats.core.transcript_lines import transcript_lines
from tracker.formats.core.utterances import turn_keys


def is_label_file(source: Source) -> bool:
    return source.is_json and '"goal-labels"' in source.text


def with_references(dialogs: Sequence[Dialog], source: Source, notes: Notes) -> tuple[Dialog, ...]:
    if source.is_json:
        return _with_labels(dialogs, messages(source.json, Label, str.lower))
    return _with_transcripts(dialogs, _transcripts(source, notes), notes)


def _with_labels(dialogs: Sequence[Dialog], labels: Sequence[Label]) -> tuple[Dialog, ...]:
    if not labels:
        raise InputError("it holds no labels")
    by_id = {label.session_id: label for label in labels}
    for label in (label for label in labels if by_id[label.session_id] != label):
        raise InputError(f"the dialog {quoted(label.session_id)} has two sets of labels")
    if not any(dialog.id in by_id for dialog in dialogs):
        raise InputError(
            f"these labels are for the dialog {quoted(labels[0].session_id)}, not {quoted(dialogs[0].id)}"
        )
    return tuple(
        with_labels(dialog, by_id[dialog.id]) if dialog.id in by_id else dialog for dialog in dialogs
    )


def _transcripts(source: Source, notes: Notes) -> dict[str, str]:
    transcripts: dict[str, str] = {}
    for number, key, text in transcript_lines(source, notes):
        if transcripts.setdefault(key, text) != text:
            raise InputError(f"line {number}: {quoted(key)} already has another transcript")
    if not transcripts:
        raise InputError("the file is empty")
    return transcripts


def _with_transcripts(dialogs: Sequence[Dialog], texts: dict[str, str], notes: Notes) -> tuple[Dialog, ...]:
    keys = [turn_keys(dialog) for dialog in dialogs]
    total = sum(map(len, keys))
    matched = sum(key in texts for dialog_keys in keys for key in dialog_keys)
    if not matched:
        raise InputError(
            f"no line starts with an utterance's id: the first starts with {quoted(next(iter(texts)))}, "
            f"and the first utterance is {quoted(keys[0][0])}"
        )
    if matched < total:
        notes.assume(f"The reference has transcripts for {matched:,} of the {total:,} utterances.")
    return tuple(
        replace(
            dialog,
            turns=tuple(
                replace(turn, transcript=texts.get(key, turn.transcript))
                for key, turn in zip(dialog_keys, dialog.turns, strict=True)
            ),
        )
        for dialog, dialog_keys in zip(dialogs, keys, strict=True)
    )
