"""Rows of cells to dialogs, for CSV, TSV and workbooks alike."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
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
from tracker.formats.core.speakers import CHANNEL_NAMES, SPEAKER_NAMES, Stretch, in_turn

Row = tuple[int, Sequence[str]]

# The first name of each column is ours, and wins over the others.
COLUMNS = {
    "dialog": tuple(
        name + suffix
        for name in ("dialog", "dialogue", "utterance", "utt", "call", "conversation", "session", "recording")
        for suffix in ("", "id")
    ),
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


def is_header(cells: Sequence[str]) -> bool:
    """Two of the three required columns are enough to tell the user which one is missing."""
    return len(find_columns(cells).keys() & set(REQUIRED)) >= 2


@dataclass(slots=True)
class _Step:
    scores: list[tuple[int, str, float | None]] = field(default_factory=list)
    times: Times | None = None
    ignored: list[Sequence[str]] = field(default_factory=list)


@dataclass
class _Turn:
    steps: dict[float, _Step] = field(default_factory=dict)
    cells: dict[str, tuple[int, str]] = field(default_factory=dict)
    span: tuple[float, float | None] = (-math.inf, None)

    def cell(self, name: str) -> str:
        return self.cells.get(name, (0, ""))[1]


class _Table:
    def __init__(self, header: Sequence[str], unnamed: str, job: Job) -> None:
        self.header, self.columns = [cell.strip() for cell in header], find_columns(header)
        limits.COLUMNS.check(len(header))
        self.is_timed = self.columns.get("step", -1) == self.columns.get("start")
        if not self.is_timed and (missing := [name for name in REQUIRED if name not in self.columns]):
            listed = " or ".join(filter(None, [", ".join(missing[:-1]), missing[-1]]))
            raise InputError(
                f"the header has no {listed} column. It needs step, word and score, or start and word, "
                f"and has {quoted(', '.join(self.header), 100)}"
            )
        names = [name.lower() for name in self.header]
        for repeated in (names[place] for place in self.columns.values() if names.count(names[place]) > 1):
            raise InputError(f"two columns are named {quoted(repeated)}")
        self.others = [place for place in range(len(header)) if place not in self.columns.values()]
        if ignored := [quoted(self.header[place]) for place in self.others if self.header[place]]:
            job.assume(f"These columns are ignored: {', '.join(ignored[:5])}.")
        self.recordings = [place for place in self.others if _name(self.header[place]) in RECORDING_NAMES]
        self.dialogs: dict[str, dict[float, _Turn]] = {}
        self.dialog, self.turn = unnamed, 1.0
        self.step: float | None = None
        self.speakers: dict[object, int] = {}
        self.percent_signs = False

    def add(self, row_number: int, cells: Sequence[str]) -> None:
        """An empty dialog, turn or step cell continues the one above, as merged cells do."""
        if any(cell.strip() for cell in cells[len(self.header) :]):
            raise InputError("it has more cells than the header; quote any cell that holds the separator")
        row = {
            name: _unguarded(cells[place].strip())
            for name, place in self.columns.items()
            if place < len(cells)
        }
        if _is_footer(row):
            return
        if (dialog := unicodedata.normalize("NFC", row.get("dialog", ""))) not in ("", self.dialog):
            self.dialog, self.turn, self.step = dialog, 1.0, None
        if row.get("turn") and (turn_number := _number(row, "turn")) != self.turn:
            self.turn, self.step = turn_number, None
        voice = row.get("speaker"), row.get("channel")
        if self.is_timed and "turn" not in self.columns and any(voice):
            self.turn = self.speakers.setdefault(voice, len(self.speakers) + 1)
        turn = self.dialogs.setdefault(self.dialog, {}).setdefault(self.turn, _Turn())
        limits.DIALOGS.check(len(self.dialogs))
        limits.TURNS.check(len(self.dialogs[self.dialog]))
        # A second column of ids, beside the dialog's, could hide several utterances in one turn.
        ids = {
            f"column {self.header[place]}": cells[place] for place in self.recordings if place < len(cells)
        }
        for name, cell in ({name: row.get(name, "") for name in TURN_COLUMNS} | ids).items():
            if cell and turn.cells.setdefault(name, (row_number, cell))[1] != cell:
                raise InputError(
                    f"its {name} differs from that of row {turn.cells[name][0]}, in the same turn"
                )
        if any(map(row.get, REQUIRED)):
            step = self._add_hypothesis(row_number, row, turn)
            if self.others:
                step.ignored.append([cells[place] if place < len(cells) else "" for place in self.others])

    def _add_hypothesis(self, row_number: int, row: dict[str, str], turn: _Turn) -> _Step:
        start, end = (self._seconds(row, name) if row.get(name) else None for name in ("start", "end"))
        if self.is_timed:
            self.step = _timed_step(turn, start, end)
        elif row.get("step") or self.step is None:
            self.step = _number(row, "step")
        step = turn.steps.setdefault(self.step, _Step())
        score = _number(row, "score") if row.get("score") or not self.is_timed else None
        step.scores.append((row_number, row.get("word") or EPSILON, score))
        limits.STEPS.check(len(turn.steps))
        limits.HYPOTHESES.check(len(step.scores))
        self.percent_signs |= row.get("score", "").endswith("%")
        if start is not None and end is not None:
            step.times = (min(start, step.times[0]), max(end, step.times[1])) if step.times else (start, end)
        return step

    def _seconds(self, row: dict[str, str], column: str) -> float:
        with at(f"column {column}"):
            return seconds(row[column]) / (
                1_000 if _MILLISECONDS.search(self.header[self.columns[column]]) else 1
            )

    def settle_times(self, job: Job) -> None:
        """No word lasts 20 s, so whole numbers that far apart are milliseconds."""
        turns = (turn for dialog in self.dialogs.values() for turn in dialog.values())
        timed = [(step, step.times) for turn in turns for step in turn.steps.values() if step.times]
        are_whole = all(time.is_integer() for _, times in timed for time in times)
        if self.is_timed and timed and are_whole and median(end - start for _, (start, end) in timed) >= 20:
            job.assume("The times are taken to be milliseconds.")
            for step, (start, end) in timed:
                step.times = start / 1_000, end / 1_000

    def finished(self, turn: _Turn, domain: ScoreDomain, job: Job) -> Turn:
        """Timed words are a recogniser's, so the services' rules hold for them."""
        steps = [turn.steps[key] for key in sorted(turn.steps)]
        words = [list(_words(step, domain)) for step in steps]
        for step, rivals in zip(steps, words, strict=True):
            if (total := sum(each.confidence or 0.0 for each in rivals)) > HIGHEST_SCORE:
                self.check_sum(step, total, job)
        with at(f"rows {min(step.scores[0][0] for step in steps)} and on" if steps else "the table"):
            if self.is_timed:
                sentence = Sentence([best._replace(rivals=others) for best, *others in words])
                cnet = one_best(speech(sentence, job).words, job)
            else:
                scores = ([(each.text, each.confidence or 0.0) for each in rivals] for rivals in words)
                cnet = Cnet.from_scores(scores, [step.times for step in steps])
        return _labelled(cnet, turn)

    def check_sum(self, step: _Step, total: float, job: Job) -> None:
        """Utterances with no known column to tell them apart would fall into one another's steps."""
        rows = [row_number for row_number, _, _ in step.scores]
        place = f"rows {rows[0]} to {rows[-1]}"
        columns = zip(self.others, zip(*step.ignored, strict=True), strict=False)
        for column, cells in columns:
            values = set(cells) - {""}
            is_name = not all(map(is_number, values)) or (total > HIGHEST_STEP_SUM and self.header[column])
            if len(values) > 1 and is_name:
                raise InputError(
                    f"{place}: this step's scores sum to {total:g}, and its rows differ in the column "
                    f"{quoted(self.header[column])}. If that tells utterances apart, name it dialog or turn"
                )
        if total > HIGHEST_STEP_SUM and ("turn" not in self.columns or rows[-1] - rows[0] > 2 * len(rows)):
            raise InputError(
                f"row {rows[-1]}: this step's scores sum to {total:g}. "
                "If step numbers start again for each utterance, add a turn or dialog column"
            )
        job.overfull(total, place)

    def domain(self, job: Job) -> ScoreDomain:
        if self.percent_signs:
            return ScoreDomain.PROBABILITY
        turns = (turn for dialog in self.dialogs.values() for turn in dialog.values())
        steps = (step.scores for turn in turns for step in turn.steps.values())
        scores = [given for step in steps if (given := [score for _, _, score in step if score is not None])]
        return job.domain(_likely_domain(self.header[self.columns.get("score", 0)].lower(), scores))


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
    domain = table.domain(job)
    table.settle_times(job)
    every = [turn for turns in table.dialogs.values() for turn in turns.values()]
    telling = [name for name in ("channel", "speaker") if len({turn.cell(name) for turn in every} - {""}) > 1]
    for id, numbered in table.dialogs.items():
        turns = [numbered[key] for key in sorted(numbered)]
        said = [(table.finished(turn, domain, job), "/".join(map(turn.cell, telling))) for turn in turns]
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
        raise InputError(
            "its start is before the one above. If another utterance starts here, add a turn column"
        )
    is_rival = start != end and (start, end) == turn.span
    turn.span = (turn.span[0], turn.span[0]) if start is None else (start, end)
    return len(turn.steps) - is_rival


def _is_footer(row: dict[str, str]) -> bool:
    """A remark or a row of totals. Neither has a word."""
    filled = {name: cell for name, cell in row.items() if cell}
    is_total = "score" in filled and any(_TOTAL.fullmatch(cell) for cell in filled.values())
    return "word" not in filled and (is_total or filled.keys() <= {"dialog"})


def _number(row: dict[str, str], column: str) -> float:
    with at(f"column {column}"):
        return number(row.get(column, ""))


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


def _words(step: _Step, domain: ScoreDomain) -> Iterator[Word]:
    for row_number, word, score in step.scores:
        with at(f"row {row_number}"):
            yield Word(
                word, None if score is None else domain.probability(score), *(step.times or (None, None))
            )


def _labelled(cnet: Cnet, turn: _Turn) -> Turn:
    text = {name: "" if cell == NOTHING else cell for name, (_, cell) in turn.cells.items()}
    parsed: dict[str, Any] = {}
    for name, parse in (("system", read_acts), ("goals", parse_goals), ("requests", parse_requests)):
        if name in text:
            with at(f"row {turn.cells[name][0]}, column {name}"):
                parsed[name] = parse(text[name])
    return Turn(
        cnet,
        parsed.get("system", UNSTATED_ACTS),
        text.get("prompt", ""),
        text.get("transcript"),
        parsed.get("goals"),
        parsed.get("requests"),
    )
