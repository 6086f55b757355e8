"""Which arcs a turn's graph shows, and where."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from tracker.dialog import EPSILON, Hypothesis, Step, Times
from tracker.dialog.cleaning import Reason
from tracker.dialog.words import normalise
from tracker.figures.svg import text_width, word_label
from tracker.trace import Part, StepTrace, Trace

WORD_SIZE = 15
TITLE_SIZE = 11
NARROWEST_STEP = 88
# Below this score a dropped arc is clutter, unless its step is small or all ghosts are asked for.
NOTABLE_SCORE = 0.01
SMALL_STEP = 4
# Well above what recognisers write. The rest of a larger step is counted, and still reaches the model.
MOST_ARCS = 64


@dataclass(frozen=True, slots=True)
class Arc:
    """A hypothesis that the model read, or the ghost of a source arc that it never saw.

    `hypothesis` indexes the traced step. `source` is the strongest of the source arcs behind it.
    `mass` is their share of the source step, which a drag starts from.
    """

    word: str
    score: float
    hypothesis: int | None
    source: Hypothesis | None
    ids: tuple[int, ...]
    known: bool = True
    dropped: Reason | None = None
    mass: float = 0.0


@dataclass(frozen=True, slots=True)
class Column:
    """One step's arcs, best first. `step` indexes the trace's steps, and `source` the source cnet's."""

    step: int | None
    source: int | None
    arcs: tuple[Arc, ...]
    times: Times | None = None
    hidden: int = 0
    piece: int = 0  # A compound is read in pieces, each a column of the same source step.

    @property
    def title(self) -> str:
        number = "nothing heard" if self.source is None else str(self.source + 1)
        return f"{number} · {self.times[0]:.2f}–{self.times[1]:.2f} s" if self.times else number


@dataclass(frozen=True, slots=True)
class Placed:
    column: Column
    left: float
    width: float


def columns_of(trace: Trace, turn: int, *, all_ghosts: bool = False, keep: int | None = None) -> list[Column]:
    """The user's part of a turn. The source step `keep` is there even if the model never sees it."""
    traced = trace.turns[turn]
    read: dict[int | None, list[int]] = {}
    for position, each in enumerate(traced.steps):
        if each.part is Part.USER:
            read.setdefault(each.source, []).append(position)
    reasons = {dropped.arc: dropped.reason for dropped in traced.dropped}
    columns = []
    for source, step in enumerate(trace.dialog.turns[turn].cnet.steps):
        index = read[source][0] if source in read else None
        show_all = all_ghosts or (source == keep and index is None)
        ghosts = _ghosts(step, reasons, show_all, index is not None and len(step.hypotheses) <= SMALL_STEP)
        if index is not None:
            columns.append(
                Column(index, source, (*_read_arcs(traced.steps[index], step), *ghosts), step.times)
            )
            columns.extend(
                Column(at, source, _read_arcs(traced.steps[at], step), piece=at - index)
                for at in read[source][1:]
            )
        elif show_all or any(normalise(ghost.word, False) != EPSILON for ghost in ghosts):
            columns.append(Column(None, source, ghosts, step.times))
    if None in read:
        columns.append(Column(read[None][0], None, _read_arcs(traced.steps[read[None][0]], Step(()))))
    return [
        replace(each, arcs=each.arcs[:MOST_ARCS], hidden=len(each.arcs) - MOST_ARCS)
        if len(each.arcs) > MOST_ARCS
        else each
        for each in columns
    ]


def place(columns: Sequence[Column], extra: float = 0, marked: Collection[int] = ()) -> list[Placed]:
    """Put each node as far left as the labels of the arcs into it allow.

    Labels get `extra` room, and the `marked` arcs some more for their sign.
    """
    placed, left = [], 0.0
    for column in columns:
        titled = round(text_width(column.title, TITLE_SIZE)) + 6
        placed.append(
            Placed(column, left, max([titled, *(_arc_width(arc, extra, marked) for arc in column.arcs)]))
        )
        left += placed[-1].width
    return placed


def wrap(placed: Sequence[Placed], width: float) -> list[list[Placed]]:
    """Break into rows, each starting from 0."""
    rows: list[list[Placed]] = []
    start = 0.0
    for each in placed:
        if not rows or each.left + each.width - start > width:
            rows.append([])
            start = each.left
        rows[-1].append(Placed(each.column, each.left - start, each.width))
    return rows


def _arc_width(arc: Arc, extra: float, marked: Collection[int]) -> float:
    signs = (0 if arc.known else 14) + (14 if any(id in marked for id in arc.ids) else 0)
    return round(max(NARROWEST_STEP, text_width(word_label(arc.word), WORD_SIZE) + 66 + signs + extra))


def _read_arcs(traced: StepTrace, step: Step) -> tuple[Arc, ...]:
    by_id = {each.id: each for each in step.hypotheses}
    arcs, total = [], sum(each.score for each in step.hypotheses)
    for index, each in enumerate(traced.hypotheses):
        source = max((by_id[id] for id in each.arcs), key=lambda arc: arc.score, default=None)
        own = sum(by_id[id].score for id in each.arcs)
        mass = own / max(total, 1) + (max(1 - total, 0) if each.word == EPSILON else 0)
        arcs.append(Arc(each.word, each.score, index, source, each.arcs, each.known, mass=mass))
    return tuple(sorted(arcs, key=lambda arc: (-arc.score, arc.word)))


def _ghosts(step: Step, reasons: Mapping[int, Reason], show_all: bool, all_words: bool) -> tuple[Arc, ...]:
    dropped = [
        each
        for each in step.hypotheses
        if each.id in reasons
        and (show_all or each.score >= NOTABLE_SCORE or (all_words and each.word != EPSILON))
    ]
    return tuple(
        Arc(each.word, each.score, None, each, (each.id,), dropped=reasons[each.id], mass=each.score)
        for each in sorted(dropped, key=lambda each: -each.score)
    )
