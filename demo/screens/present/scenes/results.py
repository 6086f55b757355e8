"""Results on DSTC2 from the recorded runs, and then the method's limits."""

from collections.abc import Sequence
from functools import partial

from demo.kit import wording
from demo.screens.present.cast import cnet_model
from demo.screens.present.figures.calls import calls_drawing
from demo.screens.present.figures.errors import errors_drawing
from demo.screens.present.figures.intervals import Row, intervals_drawing
from demo.screens.present.phrases import brief
from demo.screens.present.scene import Slide
from demo.screens.present.scenes.failures import failures
from demo.workspace.talk import Talk
from tracker.conversation import CONFIRM_BELOW
from tracker.corpora.inputs import Input
from tracker.experiments.results import GridRow, Results, recorded_results
from tracker.figures.svg import Drawing, escape
from tracker.figures.theme import Theme

_BASELINE, _CEILING = "1best", "transcript"
_SHOWN = {
    _BASELINE: "GRU, 1-best",
    "average-0.001": "GRU, average pooling",
    wording.HEADLINE: "GRU, weighted pooling",
    "lstm": "LSTM, weighted",
    "bigru": "BiGRU, weighted",
    "bilstm": "BiLSTM, weighted",
    _CEILING: "GRU, transcript",
}
_ERRORS = {
    _BASELINE: "Given the 1-best",
    wording.HEADLINE: "Given the cnet",
    _CEILING: "Given the transcript",
}
_SOURCE = "Recorded runs; DSTC2’s batch recogniser alone"


def gains(talk: Talk) -> Slide:
    results = recorded_results()
    rows = [row for row in results.grid if row.name in _SHOWN]
    if not rows:
        return Slide("Results on DSTC2", "No run is recorded yet.", "", None)
    headline = wording.comparison_of(results, wording.HEADLINE, "test")
    title = f"On DSTC2, {wording.finding(headline)}" if headline else "Results on DSTC2"
    lead = f"The share of scored test turns with every goal right: mean and range over {wording.seeds(rows)}."
    finding = ""
    if headline:
        finding = (
            "A paired bootstrap over dialogs puts the weighted GRU’s gain at "
            f"{wording.interval(headline)} points (95% interval)."
        )
    figure = partial(_chart, results, rows)
    return Slide(title, lead, finding, figure, f"{_SOURCE}; somewhat optimistic, see next")


def calls(talk: Talk) -> Slide:
    if not (runs := recorded_results().calls):
        return Slide("Simulated calls", "No run is recorded yet.", "", None)
    usual = next(each for each in runs if each.confirm_below == CONFIRM_BELOW)
    lead = (
        "A system that confirms more makes a better first offer, and takes longer. Each dot is one threshold."
    )
    note = f"{usual.own.calls:,} simulated callers, heard through real cnets of DSTC2’s test split"
    return Slide(
        "What a cnet is worth in a call",
        lead,
        wording.calls_finding(usual),
        partial(calls_drawing, runs),
        note,
    )


def limits(talk: Talk) -> Slide:
    rows = [row for row in recorded_results().grid if row.name in _ERRORS]
    wrong = {row.name: 1 - row.spread("test", "joint").mean for row in rows}
    lead = "A cnet passes on doubt, but it cannot supply a word that the recogniser never considered."
    finding = ""
    if len(wrong) == len(_ERRORS) and wrong[_CEILING] < wrong[wording.HEADLINE] < wrong[_BASELINE]:
        closed = (wrong[_BASELINE] - wrong[wording.HEADLINE]) / (wrong[_BASELINE] - wrong[_CEILING])
        finding = f"It closes {closed:.0%} of the gap between the 1-best and a perfect transcript."
    items = (f"<li><b>{escape(title)}</b>{escape(detail)}</li>" for title, detail in wording.LIMITS)
    model = cnet_model(talk.session)
    shares, failed = {_ERRORS[name]: share for name, share in wrong.items()}, failures(model)
    figure = partial(errors_drawing, shares, failed) if shares or failed else None
    notes = ["Bars: recorded runs of the paper’s GRU"] * bool(shares)
    notes += [f"Sentences: {brief(model.name, 30)}, run now"] * bool(failed)
    aside = f"<ul>{''.join(items)}</ul>"
    return Slide("What it does not solve", lead, finding, figure, ". ".join(notes), aside=aside)


def _chart(results: Results, rows: Sequence[GridRow], theme: Theme) -> Drawing:
    drawn, baseline = [], None
    for row in rows:
        spread, gain = row.spread("test", "joint"), wording.comparison_of(results, row.name, "test")
        against = (wording.signed(gain.difference), wording.interval(gain)) if gain else ("", "")
        cells = (f"{spread.mean:.3f}", *against)
        drawn.append(
            Row(_SHOWN[row.name], spread, cells, row.input is not Input.CNET, row.name == wording.HEADLINE)
        )
        baseline = spread.mean if row.name == _BASELINE else baseline
    return intervals_drawing(drawn, "Joint accuracy on test", ("mean", "gain", "interval"), baseline, theme)
