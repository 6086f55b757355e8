"""What was assumed about the files, each sentence beside the control that changes it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from demo.host.markdown import plain
from demo.workspace.desk import Brought
from demo.workspace.opening import reread
from demo.workspace.session import Session
from tracker.formats import Assumption, ScoreDomain, formats
from tracker.phrasing import shortened

_WIDTH = 170
_NUMBER_STEPS = {"acoustic_scale": 0.01, "word_penalty": 1.0, "frame_length": 0.01, "score_scale": 0.1}
_ENCODINGS = {
    "utf_8": "UTF-8",
    "cp1252": "Western",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Chinese (simplified)",
    "cp950": "Chinese (traditional)",
    "cp949": "Korean",
}


def assumption_row(session: Session, file: Brought, assumption: Assumption) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(plain(assumption.text), width="stretch")
        if assumption.option:
            control(session, file, assumption.option, assumption.value)


def repair_controls(session: Session, file: Brought) -> None:
    """A refusal names the options that could help."""
    for option, text in (
        ("format", "Read it as"),
        ("score_domain", "The scores are"),
        ("encoding", "The text encoding is"),
        ("keep_ids", "Show the ids, with no words.txt"),
    ):
        value = getattr(file.options, option)
        if option == "format" or value or (file.refusal and option in file.refusal.options):
            assumption_row(session, file, Assumption(text, option, value))


def control(session: Session, file: Brought, option: str, value: object, width: int = _WIDTH) -> None:
    key, label = f"reading_{id(file)}_{option}", option.replace("_", " ").capitalize()
    shared: dict[str, Any] = {
        "key": key,
        "on_change": lambda: reread(session, lambda: file.read(**{option: st.session_state[key]})),
        "label_visibility": "collapsed",
    }
    st.session_state[key] = value
    if option in _NUMBER_STEPS:
        st.session_state[key] = float(str(value))
        st.number_input(label, step=_NUMBER_STEPS[option], format="%0.4g", width=width, **shared)
    elif option in _CHOICES or option == "speaker":
        names = _CHOICES[option]() if option in _CHOICES else _speakers(file)
        st.selectbox(
            label,
            names,
            index=None,
            format_func=lambda name: names.get(name, str(name)),
            placeholder="Automatic" if option in _CHOICES else "Who is the user?",
            width=width,
            **shared,
        )
    elif option == "system":
        st.text_input("System acts", value=None, placeholder="welcomemsg()", width=width, **shared)
    elif option == "normalise":
        # Its sentence says what is done now, and not what the switch would do.
        shared["label_visibility"] = "visible"
        st.toggle(label, width=width, **shared)
    else:
        st.toggle(label, **shared)


def _speakers(file: Brought) -> dict[str, str]:
    speakers = file.contents.speakers if file.contents else {}
    return {name: f"{name}: {shortened(words, 40)}" for name, words in speakers.items()}


_CHOICES: dict[str, Callable[[], dict[Any, str]]] = {
    "format": lambda: {
        each.name: each.title for each in sorted(formats().values(), key=lambda each: each.title)
    },
    "score_domain": lambda: {domain: domain.phrase.partition(" (")[0] for domain in ScoreDomain},
    "encoding": lambda: _ENCODINGS,
}
