"""The toolbar's Data menu: the listed turns, and their attributions, as CSV."""

from collections.abc import Iterator, Sequence
from functools import partial

import streamlit as st

from demo.host.menus import menu
from demo.kit.figures import file_stem
from demo.screens.corpus.study import Findings, Study
from tracker.analysis import Row, attributions_csv, table_csv
from tracker.explanation import Explanation, explain
from tracker.model import Model
from tracker.phrasing import counted
from tracker.progress import reporting, watched

MOST_EXPLAINED = 500
MOST_LINES = 200_000
REMOVALS_EACH = 20


def data_menu(study: Study, findings: Findings) -> None:
    menu("Data", "download", "corpus_data", 340, partial(_contents, study, findings))


def _contents(study: Study, findings: Findings) -> None:
    listed, stem = study.listed(findings), file_stem(findings.collection.name)
    st.download_button(
        "Table (CSV)", partial(table_csv, listed), f"{stem}-turns.csv", "text/csv", on_click="ignore"
    )
    st.caption(f"The {counted(len(listed), 'turn')} that the filters leave, with a line for each slot.")
    place = st.container()
    st.caption(
        f"For each of them, up to {MOST_EXPLAINED}: every hypothesis's contribution to the belief that "
        f"its row opens on, and the removal effects of the {REMOVALS_EACH} largest."
    )
    if place.button(
        "Work out the attributions", disabled=not (listed and isinstance(findings.own.model, Model))
    ):
        with reporting("Explaining"):
            explained = list(explanations(study, findings, listed))
        label = f"Attributions of {counted(len(explained), 'turn')} (CSV)"
        name = f"{stem}-attributions.csv"
        place.download_button(
            label, attributions_csv(explained), name, "text/csv", on_click="ignore", type="primary"
        )


def explanations(
    study: Study, findings: Findings, listed: Sequence[Row]
) -> Iterator[tuple[str, Explanation]]:
    """A slot that the model does not track has nothing to explain."""
    _, model, cleaning = findings.own
    lines = 0
    for row in watched(listed[:MOST_EXPLAINED], "Explaining"):
        if isinstance(model, Model) and (focus := study.focus(row)).slot in model.ontology.goals:
            dialog = findings.collection.dialog(row.turn.dialog)
            found = explain(
                model,
                dialog,
                focus.slot,
                focus.value,
                row.turn.turn,
                most_removals=REMOVALS_EACH,
                cleaning=cleaning,
            )
            yield dialog.id, found
            if (lines := lines + len(found.hypotheses)) >= MOST_LINES:
                return
