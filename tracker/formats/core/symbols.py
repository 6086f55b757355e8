"""Ids as Kaldi and its kin have them: those of words, which a words.txt spells, and those of utterances."""

from collections.abc import Callable, Iterable, Iterator

from tracker.dialog import EPSILON, Cnet, Dialog, Turn
from tracker.errors import InputError, at, in_file, quoted
from tracker.formats.core import Job, Source


def is_id(token: str) -> bool:
    return token.isascii() and token.isdigit()


def is_symbol_table(source: Source) -> bool:
    rows = [line.split() for line in source.head]
    if rows[:1] == [[EPSILON, "0"]] and all(len(row) < 3 for row in rows):
        return True
    if not rows or not all(len(row) == 2 and is_id(row[1]) for row in rows[1:] or rows):
        return False
    ids = [row[-1] for row in rows]
    return len(set(ids)) == len(ids) and len(rows) > 2


def symbol_table(source: Source) -> dict[str, str]:
    """Each id, as text without leading zeros, and its word."""
    table: dict[str, str] = {}
    with in_file(source.name):
        for count, (number, fields) in enumerate(source.rows()):
            if len(fields) != 2 or not is_id(fields[1]):
                if count == 0:
                    continue
                raise InputError(f"line {number}: expected a word and its id, not {quoted(' '.join(fields))}")
            if table.setdefault(_plain(fields[1]), fields[0]) != fields[0]:
                raise InputError(f"line {number}: the id {quoted(fields[1])} is given to two words")
        if not table:
            raise InputError("there is no line with a word and its id")
    return table


def word_lookup(job: Job, tokens: Iterable[str]) -> Callable[[str], str]:
    """A function from token to word, for a file whose word column holds `tokens`.

    They are ids only if all are whole numbers: among words, a `7` is a word.
    """
    seen = set()
    for each in tokens:
        if not is_id(each):
            return str
        seen.add(each)
    if job.options.words is None:
        if job.options.keep_ids or seen <= {"0"}:
            return lambda token: EPSILON if token == "0" else token
        raise InputError("its words are ids, so it needs its words.txt too", "words", "keep_ids")
    table, name = symbol_table(job.options.words) | {"0": EPSILON}, job.options.words.name

    def look_up(token: str) -> str:
        if (word := table.get(_plain(token))) is None:
            raise InputError(f"the word id {quoted(token)} is not in {name}")
        return word

    return look_up


def with_ids(dialogs: Iterable[Dialog], words: Source) -> Iterator[Dialog]:
    """Only the cnets, with each word replaced by its id in a words.txt."""
    ids = {word: id for id, word in symbol_table(words).items()} | {EPSILON: EPSILON}

    def id_of(word: str) -> str:
        if (id := ids.get(word) or ids.get(word.lower()) or ids.get(word.upper())) is None:
            raise InputError(f"the word {quoted(word)} is not in {words.name}")
        return id

    def converted(turn: Turn) -> Turn:
        steps = ([(id_of(word), score) for word, score in step.items()] for step in turn.cnet.scores())
        return Turn(Cnet.from_scores(steps))

    for dialog in dialogs:
        with at(f"dialog {quoted(dialog.id)}"):
            yield Dialog(dialog.id, tuple(map(converted, dialog.turns)))


def _plain(digits: str) -> str:
    return digits.lstrip("0") or "0"


def token(text: str) -> str:
    """These formats have no quoting, so spaces become underscores, as in their own multiwords."""
    return "_".join(text.split()) or "_"


def keyed_turns(dialogs: Iterable[Dialog]) -> Iterator[tuple[str, Turn]]:
    """Each turn with its utterance id: the dialog's id, with the turn's number where there are several."""
    for dialog in dialogs:
        for number, turn in enumerate(dialog.turns, 1):
            yield token(dialog.id) + f"-{number}" * (len(dialog.turns) > 1), turn
