"""The Results page: the paper's experiment, the shipped models, published figures, and the limits."""

from functools import partial
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

from demo.host.markdown import plain
from demo.kit import wording
from demo.kit.charts import show_sized_chart
from demo.kit.figures import Figure
from demo.kit.menus.figures import download_menu
from demo.kit.regions import show_regions
from demo.screens.results.charts import calls_chart, gain_chart, grid_chart, published_chart, shipped_chart
from demo.screens.results.intervals import Chart
from demo.screens.results.tables import grid_table, models_table, saw_dev, shipped_table
from demo.workspace.session import Session
from tracker.conversation import CONFIRM_BELOW
from tracker.corpora.inputs import DSTC2_INPUT_NAMES, Input
from tracker.experiments.results import Results, recorded_results
from tracker.figures.theme import Theme

_FOLDER = Path(__file__).parent
_INPUTS = {
    Input.CNET: "The confusion network of DSTC2’s batch recogniser, and nothing else.",
    Input.FUSED: "The live recogniser’s n-best list, aligned into the batch cnet. That is the output of two "
    "recognisers, so these figures cannot be set against those above.",
}


def show(session: Session) -> None:
    results_page(session, recorded_results())


def results_page(session: Session, results: Results) -> None:
    st.html(_FOLDER / "results.css")
    with st.container(key="results"):
        st.title("Results on DSTC2", anchor=False)
        _summary(results)
        with st.container(horizontal=True, vertical_alignment="bottom", key="results_choice"):
            split = st.segmented_control(
                "Split in the charts", wording.SPLITS, default="test", required=True, format_func=str.title
            )
            metric = st.segmented_control(
                "Measure",
                wording.METRICS,
                default="joint",
                required=True,
                format_func=wording.METRICS.__getitem__,
            )
        _experiment(session, results, split, metric)
        _shipped(session, results, split, metric)
        _calls(session, results)
        _published(session)
        st.header("Limits", anchor=False)
        st.markdown("\n".join(f"- **{title}.** {detail}" for title, detail in wording.LIMITS))
    # It shows nothing, but tells the server the browser's theme and size, which the charts follow.
    show_regions("results_window", session, dict)


def _summary(results: Results) -> None:
    if gain := wording.comparison_of(results, wording.HEADLINE, "test"):
        with st.container(key="results_summary"):
            st.markdown(
                f"On test, given the batch recogniser’s output alone, **{wording.finding(gain)}** "
                f"in joint accuracy (weighted pooling; 95% interval {wording.interval(gain)})."
            )
    st.markdown(
        "*Joint accuracy* is the share of scored turns with every goal right, and *requests accuracy* "
        "the share with every request right. *L2* is the squared distance from the beliefs to the true "
        "goal. All follow the challenge’s schedule 2. The test figures are somewhat optimistic: see the "
        "limits at the end."
    )


def _experiment(session: Session, results: Results, split: str, metric: str) -> None:
    st.header("The paper’s experiment, repeated", anchor=False)
    if not results.grid:
        st.markdown("No run is recorded yet. `cnet-tracker experiments` runs them.")
        return
    st.markdown(
        f"One recipe for every row, with {wording.seeds(results.grid)} each. A model is trained on "
        "transcripts and on the input that it is given. Dots are means and whiskers the range over seeds; "
        "hollow dots are given no cnet, and the dashed line is the 1-best. Drag across a chart to zoom."
    )
    _chart(session, "grid", "The paper’s experiment", grid_chart(results.grid, split, metric))
    st.html(grid_table(results.grid))
    if results.comparisons:
        st.header("Is the gain more than chance?", anchor=False)
        st.markdown(
            "A paired bootstrap over dialogs, after averaging the seeds. An interval that crosses the "
            "dashed line does not establish a difference. It covers the choice of dialogs, not of seeds."
        )
        _chart(session, "gain", "Gain over the 1-best", gain_chart(results, split))


def _shipped(session: Session, results: Results, split: str, metric: str) -> None:
    st.header("The models in this app", anchor=False)
    if not results.shipped:
        st.markdown("Their figures are not recorded yet. `cnet-tracker evaluate` scores any of them.")
        return
    st.markdown(
        "Each is scored as shipped, from its file. Their recipes differ from the experiment’s. A model "
        "that reads only the 1-best takes the best path of the cnet that it is given."
    )
    st.html(models_table(results.shipped))
    if seen := [plain(row.name) for row in results.shipped if saw_dev(row)]:
        st.markdown(
            f"There are no dev figures for {', '.join(seen)}: dev was part of the training data, "
            "so a score on it would measure memory."
        )
    for input, meaning in _INPUTS.items():
        name = DSTC2_INPUT_NAMES[input]
        st.subheader(f"Given the {name}", anchor=False)
        st.markdown(meaning)
        _chart(
            session, input, f"Shipped models, given the {name}", shipped_chart(results, input, split, metric)
        )
        st.html(shipped_table(results.shipped, input))


def _calls(session: Session, results: Results) -> None:
    if usual := next((each for each in results.calls if each.confirm_below == CONFIRM_BELOW), None):
        st.header("In a call", anchor=False)
        st.markdown(
            f"{usual.own.calls:,} simulated callers talk to the system of the Play page. "
            "They are heard through real cnets of the test split. Each dot has its threshold for confirming. "
            f"{wording.calls_finding(usual)} The lead’s 95% interval is {wording.interval(usual)} points."
        )
        show_sized_chart(
            session, calls_chart(results.calls, session.theme), "results_calls", "First offers against turns"
        )


def _published(session: Session) -> None:
    st.header("Published figures, for context", anchor=False)
    st.markdown(
        "The papers’ figures are from Table 1 of arXiv:1507.03471. Each system made its own use of "
        "DSTC2’s recogniser outputs, so none is a like-for-like rival of a row above."
    )
    _chart(session, "published", "Published figures", published_chart())


def _chart(session: Session, name: str, title: str, chart: Chart | None) -> None:
    if chart is None:
        return
    with st.container(key=f"results_figure_{name}", gap=None):
        plot = chart.plot(session.theme, session.narrow)
        show_sized_chart(session, plot, f"results_chart_{name}", f"{title}. {chart.axis}.")
        download_menu(f"results_save_{name}", session, Figure(title, partial(_saved, chart)), label="")


def _saved(chart: Chart, theme: Theme) -> go.Figure:
    return chart.plot(theme).update_layout(width=960)
