"""Rows of cells to dialogs, for CSV, TSV and workbooks alike."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median, median_low
from typing import Any

from tracker import limits
from tracker.dialog import EPSILON, Cnet, Dialog, Times, Turn
from tracker.dialog.scores import HIGHEST_SCORE, HIGHEST_STEP_SUM, ScoreDomain
from tracker.dialog.words import normalise
from tracker.errors import InputError, at, quoted
from tracker.formats.core import UNSTATED_ACTS, Job, Utterance
from tracker.formats.core.labels import parse_goals, parse_requests, read_acts
from tracker.formats.core.numbers import is_number, number, seconds
from tracker.formats.core.scores import named_domain
from tracker.formats.core.segments import speech
from tracker.formats.core.sentences import Sentence, Word, one_best
from tracker.formats.core.speakers import CHANNEL_NAMES, SPEAKER_NAMES, Stretch, as_first_spelt, in_turn

Row = tuple[int, Sequence[str]]

_DIALOGS = ("dialog", "dialogue", "utterance", "utt", "call", "conversation", "session", "recording")
# The first name of each column is ours, and wins over the others.
COLUMNS = {
    "dialog": tuple(name + suffix for name in _DIALOGS for suffix in ("", "id")),
    "turn": ("turn", "turnid", "turnno", "turnnumber"),
    "system": ("system", "systemacts", "systemact", "acts"),
    "step": ("step", "stepno", "stepnumber", "slot", "position", "bin"),
    "word": ("word", "words", "hypothesis", "token"),
    "score": ("score", "scores", "probability", "prob", "posterior", "confidence", "conf", "p", "logprob"),
    "start": ("start", "starttime", "starts", "startms"),
    "end": ("end", "endtime", "ends", "endms"),
    "speaker": SPEAKER_NAMES,
    "channel": CHANNEL_NAMES,
    **{name: (name,) for name in ("prompt", "transcript", "goals", "requests")},
}
REQUIRED = ("step", "word", "score")
TURN_COLUMNS = ("system", "prompt", "transcript", "goals", "requests", "speaker", "channel")
# An empty cell says nothing. This says that there is nothing: no acts, no goals or no words.
NOTHING = "(none)"

_EMPTY_ROW, _TIMES = dict.fromkeys(COLUMNS, ""), ("start", "end")
_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|sum):?", re.IGNORECASE)
_MILLISECONDS = re.compile(r"(?<![a-z])(?:ms|msec|milliseconds)\b|(?<=[a-z])Ms$")
RECORDING_NAMES = (*COLUMNS["dialog"], "file", "filename", "audio", "wav")
_FORMULA_START = re.compile(r"'*[=+\-@\t\r]")


def as_text(cell: str) -> str:
    """The apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA_START.match(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA_START.match(cell) else cell


def _name(heading: str) -> str:
    return re.sub(r"\(.*?\)|[\W_]", "", heading[:100].lower())


def find_columns(cells: Sequence[str]) -> dict[str, int]:
    """Where each known column is, if these cells are a header."""
    names = list(map(_name, cells[: limits.COLUMNS.most]))
    found = {
        column: [names.index(name) for name in known if name in names] for column, known in COLUMNS.items()
    }
    # In a table of timed words, each start is a step.
    found["step"] += found["start"] if found["word"] else []
    return {column: places[0] for column, places in found.items() if places}


def filled_out(cells: Sequence[str], width: int) -> list[str]:
    """A cell for each column of the header."""
    if any(cell.strip() for cell in cells[width:]):
        raise InputError("it has more cells than the header; quote any cell that holds the separator")
    return [*cells[:width], *[""] * (width - len(cells))]


def required_columns(cells: Sequence[str]) -> int:
    """Two of the three make a header, so that the user can be told which one is missing."""
    return len(find_columns(cells).keys() & set(REQUIRED))


@dataclass(slots=True)
class _Step:
    scores: list[tuple[int, str, float | None]] = field(default_factory=list)
    times: Times | None = None
    ignored: list[Sequence[str]] = field(default_factory=list)

    def words(self, domain: ScoreDomain) -> Iterator[Word]:
        for row_number, word, score in self.scores:
            with at(f"row {row_number}"):
                yield Word(word, None if score is None else domain.probability(score), *(self.times or ()))


@dataclass
class _Turn:
    steps: dict[float, _Step] = field(default_factory=dict)
    cells: dict[str, tuple[int, str]] = field(default_factory=dict)
    span: tuple[float, float | None] = (-math.inf, None)

    def cell(self, name: str) -> str:
        return self.cells.get(name, (0, ""))[1]

    def label(self, name: str, parse: Callable[[str], object], unstated: object = None) -> Any:
        row_number, cell = self.cells.get(name, (0, ""))
        with at(f"row {row_number}, column {name}"):
            return parse("" if cell == NOTHING else cell) if cell else unstated


class _Table:
    """Rows gathered into dialogs, turns and steps. What the numbers mean is settled once all are in."""

    def __init__(self, header: Sequence[str], unnamed: str, job: Job) -> None:
        self.header, self.columns, self.job = [cell.strip() for cell in header], find_columns(header), job
        limits.COLUMNS.check(len(header))
        self.is_timed = self.columns.get("step", -1) == self.columns.get("start")
        if not self.is_timed and (missing := [name for name in REQUIRED if name not in self.columns]):
            listed = " or ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
            cause = f"the header has no {listed} column. It needs step, word and score, or start and word"
            raise InputError(f"{cause}, and has {quoted(', '.join(self.header), 100)}")
        names = [name.lower() for name in self.header]
        for repeated in (names[place] for place in self.columns.values() if names.count(names[place]) > 1):
            raise InputError(f"two columns are named {quoted(repeated)}")
        self.others = [place for place in range(len(header)) if place not in self.columns.values()]
        if ignored := [quoted(self.header[place]) for place in self.others if self.header[place]]:
            job.assume(f"These columns are ignored: {', '.join(ignored[:5])}.")
        # A second column of ids, beside the dialog's, could hide several utterances in one turn.
        self.ids = {f"column {self.header[n]}": n for n in self.others if _name(names[n]) in RECORDING_NAMES}
        self.dialogs: dict[str, dict[float, _Turn]] = {}
        self.steps: list[_Step] = []
        self.dialog, self.turn = unnamed, 1.0
        self.step: float | None = None
        self.speakers: dict[object, int] = {}
        self.spellings: dict[str, str] = {}
        self.percent_signs = False

    def add(self, row_number: int, cells: Sequence[str]) -> None:
        """An empty dialog, turn or step cell continues the one above, as merged cells do."""
        cells = filled_out(cells, len(self.header))
        row = _EMPTY_ROW | {name: _unguarded(cells[place].strip()) for name, place in self.columns.items()}
        if not row["word"] and _is_footer(row):
            return
        row |= {
            name: as_first_spelt(row[name], self.spellings) for name in ("speaker", "channel") if row[name]
        }
        if (dialog := unicodedata.normalize("NFC", row["dialog"])) not in ("", self.dialog):
            self.dialog, self.turn, self.step = dialog, 1.0, None
        if row["turn"] and (turn_number := self._number(row, "turn")) != self.turn:
            self.turn, self.step = turn_number, None
        if self.is_timed and "turn" not in self.columns and any(voice := (row["speaker"], row["channel"])):
            self.turn = self.speakers.setdefault(voice, len(self.speakers) + 1)
        turn = self.dialogs.setdefault(self.dialog, {}).setdefault(self.turn, _Turn())
        limits.DIALOGS.check(len(self.dialogs))
        limits.TURNS.check(len(self.dialogs[self.dialog]))
        row |= {name: cells[place] for name, place in self.ids.items()}
        for name in filter(row.get, (*TURN_COLUMNS, *self.ids)):
            earlier, cell = turn.cells.setdefault(name, (row_number, row[name]))
            if cell != row[name]:
                raise InputError(f"its {name} differs from that of row {earlier}, in the same turn")
        if any(map(row.get, REQUIRED)):
            step = self._add_hypothesis(row_number, row, turn)
            step.ignored += [[cells[place] for place in self.others]] if self.others else []

    def _add_hypothesis(self, row_number: int, row: dict[str, str], turn: _Turn) -> _Step:
        start, end = (self._number(row, name) if row[name] else None for name in _TIMES)
        if self.is_timed:
            self.step = _timed_step(turn, start, end)
        elif row["step"] or self.step is None:
            self.step = self._number(row, "step")
        if (step := turn.steps.get(self.step)) is None:
            self.steps.append(step := turn.steps.setdefault(self.step, _Step()))
        score = self._number(row, "score") if row["score"] or not self.is_timed else None
        step.scores.append((row_number, row["word"] or EPSILON, score))
        limits.STEPS.check(len(turn.steps))
        limits.HYPOTHESES.check(len(step.scores))
        self.percent_signs |= row["score"].endswith("%")
        if start is not None and end is not None:
            step.times = (min(start, step.times[0]), max(end, step.times[1])) if step.times else (start, end)
        return step

    def _number(self, row: dict[str, str], column: str) -> float:
        with at(f"column {column}"):
            if column not in _TIMES:
                return number(row[column])
            are_milliseconds = _MILLISECONDS.search(self.header[self.columns[column]])
            return seconds(row[column]) / (1_000 if are_milliseconds else 1)

    def settle(self) -> ScoreDomain:
        """The scores' domain. No word lasts 20 s, so whole numbers that far apart become milliseconds."""
        scores = ([score for *_, score in step.scores if score is not None] for step in self.steps)
        likely = _likely_domain(self.header[self.columns.get("score", 0)].lower(), list(filter(None, scores)))
        domain = ScoreDomain.PROBABILITY if self.percent_signs else self.job.domain(likely)
        timed = [(step, step.times) for step in self.steps if step.times]
        are_whole = all(time.is_integer() for _, times in timed for time in times)
        if self.is_timed and timed and are_whole and median(end - start for _, (start, end) in timed) >= 20:
            self.job.assume("The times are taken to be milliseconds.")
            for step, (start, end) in timed:
                step.times = start / 1_000, end / 1_000
        return domain

    def finished(self, turn: _Turn, domain: ScoreDomain) -> Turn:
        """Timed words are a recogniser's, so the services' rules hold for them."""
        steps = [turn.steps[key] for key in sorted(turn.steps)]
        words = [list(step.words(domain)) for step in steps]
        for step, rivals in zip(steps, words, strict=True):
            if (total := sum(each.confidence or 0.0 for each in rivals)) > HIGHEST_SCORE:
                self._check_sum(step, total)
        with at(f"rows {min(step.scores[0][0] for step in steps)} and on" if steps else "the table"):
            if self.is_timed:
                sentence = Sentence([best._replace(rivals=others) for best, *others in words])
                cnet = one_best(speech(sentence, self.job).words, self.job)
            else:
                scores = ([(each.text, each.confidence or 0.0) for each in rivals] for rivals in words)
                cnet = Cnet.from_scores(scores, [step.times for step in steps])
        acts, prompt = turn.label("system", read_acts, UNSTATED_ACTS), turn.label("prompt", str, "")
        labels = turn.label("goals", parse_goals), turn.label("requests", parse_requests)
        return Turn(cnet, acts, prompt, turn.label("transcript", str), *labels)

    def _check_sum(self, step: _Step, total: float) -> None:
        """Utterances with no known column to tell them apart would fall into one another's steps."""
        first, last = step.scores[0][0], step.scores[-1][0]
        place, fault = f"rows {first} to {last}", f"this step's scores sum to {total:g}"
        for column, cells in zip(self.others, zip(*step.ignored, strict=True), strict=False):
            values, name = set(cells) - {""}, self.header[column]
            if len(values) > 1 and (not all(map(is_number, values)) or (total > HIGHEST_STEP_SUM and name)):
                cause = f"{place}: {fault}, and its rows differ in the column {quoted(name)}"
                raise InputError(f"{cause}. If that tells utterances apart, name it dialog or turn")
        if total > HIGHEST_STEP_SUM and ("turn" not in self.columns or last - first > 2 * len(step.scores)):
            advice = "If step numbers start again for each utterance, add a turn or dialog column"
            raise InputError(f"row {last}: {fault}. {advice}")
        self.job.overfull(total, place)


def read_table(rows: Iterable[Row], unnamed: str, job: Job) -> Iterator[Dialog | Utterance]:
    """`rows` start with the header."""
    table = None
    for row_number, cells in rows:
        with at(f"row {row_number}"):
            if table is None:
                table = _Table(cells, unnamed, job)
            elif "".join(cells).strip() and [cell.strip() for cell in cells] != table.header:
                table.add(row_number, cells)
    if table is None or not table.dialogs:
        raise InputError("the table has no rows under its header")
    if len({normalise(id, False) for id in table.dialogs}) < len(table.dialogs):
        job.assume("Some dialog ids differ only in case or punctuation. They are kept apart.")
    domain = table.settle()
    every = [turn for turns in table.dialogs.values() for turn in turns.values()]
    telling = [name for name in ("channel", "speaker") if len({turn.cell(name) for turn in every} - {""}) > 1]
    for id, numbered in table.dialogs.items():
        turns = [numbered[key] for key in sorted(numbered)]
        said = [(table.finished(turn, domain), "/".join(map(turn.cell, telling))) for turn in turns]
        if len(every) == len(table.dialogs) and telling:
            yield Utterance(id, said[0][0], speaker=said[0][1] or "unknown")
        elif len({name for _, name in said} - {""}) < 2:
            yield Dialog(id, tuple(turn for turn, _ in said), "Table")
        else:
            heard: Sequence[tuple[Cnet | Turn, str]] = said
            if table.is_timed and "turn" not in table.columns:
                channels = (Stretch(turn.cnet, channel=name) for turn, name in said)
                heard = [(each.cnet, each.speaker) for each in in_turn(channels)]
            for count, (each, name) in enumerate(heard, 1):
                yield Utterance(f"{id}-{count}", each, speaker=name or "unknown", recording=id)


def _timed_step(turn: _Turn, start: float | None, end: float | None) -> int:
    """Rivals share both times. A word of no length shares only its start with the next."""
    if start is not None and start < turn.span[0]:
        advice = "If another utterance starts here, add a turn column"
        raise InputError(f"its start is before the one above. {advice}")
    is_rival = start != end and (start, end) == turn.span
    turn.span = (turn.span[0], turn.span[0]) if start is None else (start, end)
    return len(turn.steps) - is_rival


def _is_footer(row: dict[str, str]) -> bool:
    """A remark or a row of totals."""
    is_total = bool(row["score"]) and any(map(_TOTAL.fullmatch, row.values()))
    return is_total or not any(cell for name, cell in row.items() if name != "dialog")


def _likely_domain(heading: str, steps: list[list[float]]) -> ScoreDomain:
    """Another domain needs the whole table's support, so that one mistyped score is refused, not obeyed."""
    if not steps:
        return ScoreDomain.PROBABILITY
    if named := named_domain(heading):
        return named
    highest, lowest = max(map(max, steps)), min(map(min, steps))
    if highest > 1 and ("%" in heading or "percent" in heading or 10 < median_low(map(sum, steps)) < 110):
        return ScoreDomain.PERCENT
    if highest <= 0 and (lowest < 0 or "log" in heading):
        for domain in (ScoreDomain.LN, ScoreDomain.LOG10):
            if abs(median(sum(math.exp(domain.ln(score)) for score in step) for step in steps) - 1) < 0.02:
                return domain
        if "log" in heading:
            return ScoreDomain.LN
    return ScoreDomain.PROBABILITY
