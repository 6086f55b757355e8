"""The Why panel: the ranked hypotheses, the score curve and the flip, side by side."""

from functools import partial
from pathlib import Path

import streamlit as st

from demo.host.menus import lazy_menu
from demo.kit.controls import button, switch
from demo.kit.figures import Figure, file_stem
from demo.kit.menus.figures import offer
from demo.kit.regions import show_regions
from demo.screens.inspect.panels.ranking import ranking_region
from demo.screens.inspect.panels.what_if import curve_picture, curve_region, flip_region, selected_arc
from demo.workspace.inquiry import Inquiry, distribution, inquiry_of, name_of
from demo.workspace.session import Session
from tracker.analysis import attributions_csv, trace_npz
from tracker.explanation.attribution import inexact_note
from tracker.figures.beliefs import probability
from tracker.figures.selection import Belief
from tracker.figures.svg import belief_label, command, escape, signed_label, word_label
from tracker.phrasing import sentence, shortened

STYLE = Path(__file__).with_name("panels.css")

_DIFFERENCE = (
    "A contribution credits the step at which the state moved, which can be the word after the telling one; "
    "a removal effect is the change in belief when the dialog is run again without the hypothesis."
)


def why_panel(session: Session) -> None:
    show_regions("why", session, partial(regions, session), STYLE)
    inquiry, figures = inquiry_of(session), []
    if inquiry.belief is not None:
        with st.container(key="why_menu", width="content"):
            lazy_menu("Data", "download", "why_data", 300, partial(_downloads, session))
        if arc := selected_arc(session):
            draw = partial(curve_picture, session, inquiry, arc, title=f"score of {word_label(arc.word)}")
            figures.append(Figure("Score curve", draw))
    offer(session, *figures)


def regions(session: Session) -> dict[str, str]:
    inquiry = inquiry_of(session)
    if inquiry.belief is None:
        return {"invitation": _invitation(session)}
    drawn = {
        "asked": _asked(session, inquiry, inquiry.belief),
        "ranking": ranking_region(session, inquiry),
        "curve": curve_region(session, inquiry),
        "flip": flip_region(session, inquiry),
        "foot": f"<p>{_DIFFERENCE}</p>",
    }
    if inquiry.is_stale(session):
        drawn["stale"] = f"<i data-later {command(do='rerun_stale')}></i>"
    return drawn


def _invitation(session: Session) -> str:
    if reason := session.model.inexact(session.member):
        return f"<p>{escape(sentence(inexact_note(reason)))}</p>"
    beliefs = session.turn_trace.beliefs
    leading = [Belief(slot, beliefs.top(slot)) for slot in beliefs.goals]
    leading += [Belief(slot) for slot, belief in beliefs.requests.items() if belief > 0.5]
    buttons = "".join(
        button(
            f"Why {shortened(name_of(each), 50)}?",
            command(do="explain", slot=each.slot, value=each.value),
            more='class="outlined"',
        )
        for each in leading[:8]
    )
    hint = "Click any belief to see which hypotheses caused it, and what would flip it."
    return f"<p>{hint}</p><div>{buttons}</div>"


def _asked(session: Session, inquiry: Inquiry, belief: Belief) -> str:
    found, beliefs = inquiry.explanation(session), session.trace.turns[inquiry.turn].beliefs
    now, origin = probability(beliefs, belief), session.history.current.origins[inquiry.turn]
    level = f'<output data-belief="{now:.6f}">{belief_label(now)}</output> after turn {inquiry.turn + 1}'
    if session.is_edited and origin is not None:
        level += f", {belief_label(probability(session.baseline.turns[origin].beliefs, belief))} unedited"
    controls = ""
    if inquiry.turn != session.turn:
        controls += button(f"Back to turn {inquiry.turn + 1}", command(do="show_turn", turn=inquiry.turn))
        controls += button(f"Ask about turn {session.turn + 1}", command(do="explain_here"))
    if belief.value is not None:
        rival = next(value for value in distribution(beliefs, belief) if value != belief.value)
        labels = {False: "logit", True: f"margin over {shortened(found.against or rival, 16)}"}
        labels[inquiry.margin] += f" {signed_label(found.logit, 1)}"
        controls += switch("What is explained", labels, inquiry.margin, "margin")
    return (
        f'<h2 dir="auto">Why {escape(shortened(name_of(belief), 50))}?</h2><p>{level}</p>{controls}'
        + button("×", command(do="stop_explaining"), title="Stop explaining", more='class="close"')
    )


def _downloads(session: Session) -> None:
    """Each file is made on the click, so that it has the latest edits."""

    def attributions() -> str:
        with session.lock:
            return attributions_csv(
                [(session.dialog.id, inquiry_of(session).explain(session, removals=True))]
            )

    def trace() -> bytes:
        with session.lock:
            return trace_npz(session.trace)

    stem = file_stem(session.dialog.id)
    st.download_button(
        "Attributions (CSV)", attributions, f"{stem}-attributions.csv", "text/csv", on_click="ignore"
    )
    st.caption("Every hypothesis, with its contribution to this belief and its removal effect.")
    st.download_button("Trace (NPZ)", trace, f"{stem}-trace.npz", on_click="ignore")
    st.caption("Every gate, state and belief of this dialog, for `numpy.load`.")
