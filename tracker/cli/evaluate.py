"""`cnet-tracker evaluate` and `cnet-tracker score`."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from msgspec import Struct
from msgspec.structs import asdict

from tracker.beliefs import NONE, Beliefs, Ontology
from tracker.cli.common import (
    DataOption,
    JsonOption,
    Split,
    ThresholdOption,
    TrackerOption,
    check_writable,
    print_json,
    say,
)
from tracker.cli.reading import reads_data
from tracker.corpora.bootstrap import Lead
from tracker.corpora.datasets import ReadData, open_data
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.dstc2.trackfile import Session, TrackFile, read_trackfile, score_trackfile
from tracker.corpora.inputs import DSTC2_INPUT_NAMES, Input
from tracker.corpora.scoring import Scores
from tracker.dialog import Dialog
from tracker.errors import in_file
from tracker.formats import Source
from tracker.model import DEFAULT_MODEL
from tracker.phrasing import counted
from tracker.rivals import Rival, Tracker, is_rival, load_trackers
from tracker.storage import write_whole

_VALUES_NAMED = 5


class Unreachable(Struct, frozen=True):
    """Gold values that a model has no output for, commonest first, each with the turns that have it."""

    values: list[tuple[str, str, int]]
    gold_values: int
    turns: int
    labelled_turns: int

    @classmethod
    def of(cls, states: Counter[tuple[tuple[str, str], ...]], ontology: Ontology) -> "Unreachable":
        """`states` counts the turns that have each set of gold goals."""
        gold: Counter[tuple[str, str]] = Counter()
        for goals, count in states.items():
            gold.update(dict.fromkeys(goals, count))
        lacking = {(slot, value) for slot, value in gold if value not in ontology.goals.get(slot, (NONE,))}
        turns = sum(count for goals, count in states.items() if not lacking.isdisjoint(goals))
        values = [(*goal, count) for goal, count in gold.most_common() if goal in lacking]
        return cls(values, len(gold), turns, states.total())

    def sentences(self, name: str) -> str:
        named = ", ".join(f"{slot}={value} ({count:,})" for slot, value, count in self.values[:_VALUES_NAMED])
        return (
            f"{name} cannot output {len(self.values):,} of the {counted(self.gold_values, 'gold value')}, "
            f"so it cannot get {self.turns:,} of the {counted(self.labelled_turns, 'labelled turn')} right. "
            f"The commonest, with their turns: {named}."
        )


@reads_data
def evaluate(
    read: ReadData,
    data: DataOption = None,
    split: Annotated[
        Split, typer.Option(case_sensitive=False, help="A dialog file is scored whole.")
    ] = Split.DEV,
    model: TrackerOption = DEFAULT_MODEL,
    input: Annotated[Input, typer.Option(case_sensitive=False, help="What the model is given.")] = Input.CNET,
    threshold: ThresholdOption = None,
    trackfile: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also write the challenge's tracker output file.")
    ] = None,
    json: JsonOption = False,
    against: Annotated[
        str | None,
        typer.Option(metavar="MODEL", help="Also give the lead over this tracker, with its 95% interval."),
    ] = None,
) -> None:
    """Score a tracker on a DSTC2 split with the official metrics, or on a labelled dialog file."""
    from tracker.analysis import evaluation

    specs = [model] if against is None else [model, against]
    trackers = load_trackers(*specs)
    sessions: list[Session] = []
    states: Counter[tuple[tuple[str, str], ...]] = Counter()

    def keep(dialog: Dialog, beliefs: Sequence[Beliefs]) -> None:
        states.update(turn.goals for turn in dialog.turns if turn.goals is not None)
        if trackfile:
            sessions.append(Session.of(dialog.id, beliefs))

    if trackfile:
        check_writable(trackfile, data, model, against)
    started = time.perf_counter()
    labelled = open_data(data, trackers[0].ontology.goals, read)
    is_dstc2 = isinstance(labelled, Corpus)
    is_foreign = not is_dstc2 and labelled.ontology.goals.keys().isdisjoint(trackers[0].ontology.goals)
    if is_foreign and all(map(is_rival, specs)):
        trackers = load_trackers(*specs, ontology=labelled.ontology)
    loaded, rival = trackers[0], trackers[-1]
    part, dataset, schedule = (str(split), f"dstc2_{split}", 2) if is_dstc2 else ("all", str(data), 1)
    scorer = evaluation.evaluate(loaded, labelled, part, input, threshold, keep)
    seconds = time.perf_counter() - started
    other = None if against is None else evaluation.evaluate(rival, labelled, part, input, threshold)
    if trackfile:
        write_whole(trackfile, msgspec.json.encode(TrackFile(dataset, sessions, seconds)))
    # A rival can give any value.
    unreachable = Unreachable.of(Counter() if isinstance(loaded, Rival) else states, loaded.ontology)

    if json:
        result = asdict(scorer.scores()) | {"dataset": dataset, "schedule": schedule}
        result |= {"model": loaded.name, "input": input, "unreachable": unreachable}
        if other:
            lead = Lead.of(scorer.by_dialog, other.by_dialog)
            result["against"] = {"model": rival.name, "scores": other.scores(), **asdict(lead)}
        print_json(result)
        return

    def caveat(scored: Tracker) -> str:
        if isinstance(scored, Rival):
            return scored.caveat and f". {scored.caveat}"
        seen = is_dstc2 and (split is Split.TRAIN or (split is Split.DEV and scored.info.saw_dev))
        return " (it was trained on this)" if seen else ""

    title = f"{loaded.name} on {dataset}, from the {DSTC2_INPUT_NAMES[input] if is_dstc2 else input}"
    say(f"{title}, schedule {schedule}{caveat(loaded)}", *_table(scorer.scores()))
    if unreachable.values:
        advice = "" if is_dstc2 else " `train --values` gives a model the slots' full lists."
        say("", unreachable.sentences(loaded.name) + advice)
    if other:
        lead = Lead.of(scorer.by_dialog, other.by_dialog)
        say("", f"{rival.name}, likewise{caveat(rival)}", *_table(other.scores()))
        say("", f"{loaded.name} minus {rival.name}: {lead.points} points of joint accuracy", lead.interval)


def score(
    trackfile: Annotated[Path, typer.Argument(help="A DSTC2 tracker output file, gzipped or not.")],
    data: DataOption = None,
    json: JsonOption = False,
) -> None:
    """Score any tracker's output file with the official metrics: schedule 2, label scheme A."""
    source = Source.open(trackfile)
    corpus = Corpus(data)
    with in_file(trackfile):
        tracked = read_trackfile(source)
        scores = score_trackfile(tracked, corpus).scores()
    if json:
        print_json(asdict(scores) | {"dataset": tracked.dataset, "schedule": 2})
    else:
        say(f"{trackfile.name} on {tracked.dataset}, schedule 2", *_table(scores))


def _table(scores: Scores) -> Iterator[str]:
    width = max(14, *(len(slot) + 3 for slot in scores.goals))
    yield f"{'':{width}}{'accuracy':>10}{'L2':>11}{'n':>8}"
    slots = ((f"  {slot}", metric) for slot, metric in scores.goals.items())
    for name, metric in (("joint goals", scores.joint), *slots, ("requests", scores.requests)):
        if metric.n:
            yield f"{name:{width}}{metric.accuracy:10.7f}{metric.l2:11.7f}{metric.n:8}"
