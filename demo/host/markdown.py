"""Users' text, made safe for the places where Streamlit reads Markdown."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_WORD_JOINER = "\u2060"


def plain(text: str) -> str:
    """Escaping alone leaves links, emoji codes and arrows alive, so an invisible joiner breaks those up."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"(?<=[:@])(?=\S)|(?<=www)(?=\\\.)|(?<=[-<>])(?=\\[->=])", _WORD_JOINER, escaped)
