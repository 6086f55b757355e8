"""The live page: one HTML file with the model inside, which needs no Python and no network."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from html import escape
from typing import Any

import msgspec

from tracker.conversation import Policy
from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError
from tracker.figures.theme import DARK, LIGHT, Theme
from tracker.live.bundle import MODULES, script, style
from tracker.live.contents import fits_a_browser, view_contents
from tracker.live.dialogs import dialog_data
from tracker.live.recording import Recording
from tracker.model.model import Model
from tracker.model.sendable import sendable
from tracker.phrasing import shortened

# Over a hundred times the median DSTC2 dialog.
MOST_STEPS = 10_000

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"


def live_page(
    dialogs: Sequence[Dialog],
    model: Model,
    *,
    cleaning: Cleaning | None = None,
    member: int = 0,
    turn: int | None = None,
    theme: Theme | None = None,
    introduced: bool = False,
    private: bool = False,
    policy: Policy | None = None,
    one_best: Model | None = None,
) -> str:
    """With no `theme` it has each visitor's own. `introduced` is for the examples, and credits the method.

    For a `private` model, or one that with its dialogs is too much for a browser, the page holds no weights.
    It then plays a recording of the first dialog.
    """
    cleaning = model.cleaning_for(None, cleaning)
    model = replace(model, interventions=sendable(model.interventions, dialogs))
    for dialog in dialogs:
        check_page(dialog, model, cleaning)
    runs = not private and all(fits_a_browser(dialog, model) for dialog in dialogs)
    contents = view_contents(model, cleaning, member, with_weights=runs, policy=policy, one_best=one_best)
    if not runs:
        dialogs = dialogs[:1]
        contents["recording"] = Recording(model.trace(dialogs[0], cleaning=cleaning, member=member)).data()
    contents |= {
        "dialogs": list(map(dialog_data, dialogs)),
        "introduced": introduced,
        "turn": turn,
        "theme": theme and theme.name,
    }
    contents["name"] = sha256(msgspec.json.encode([contents["dialogs"], model.name])).hexdigest()[:16]
    title = "Try the tracker" if introduced else shortened(dialogs[0].id, 120) or "A dialog"
    return html_page(title, contents, theme, style(), script(MODULES / "page.mjs"))


def check_page(dialog: Dialog, model: Model, cleaning: Cleaning) -> None:
    check_dialog(dialog)
    steps = sum(len(turn.steps) for turn in model.clean(dialog, cleaning))
    if steps > MOST_STEPS:
        raise InputError(
            f"this dialog has {steps:,} steps, and one HTML file holds {MOST_STEPS:,}; the app plays it whole"
        )


def html_page(
    title: str, contents: dict[str, Any], theme: Theme | None, css: str, js: str, body: str = ""
) -> str:
    # With no "<" in it, nothing in the data can end its element.
    data = msgspec.json.encode(contents).decode().replace("<", "\\u003c")
    light, dark = (theme or LIGHT).background, (theme or DARK).background
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(title)} · cnet-tracker</title>
<link rel="icon" href="data:,">
<style>
body {{ margin: 0; background: {light}; }}
@media (prefers-color-scheme: dark) {{ body {{ background: {dark}; }} }}
{css}</style>
</head>
<body>
<noscript>This page needs JavaScript to run the tracker.</noscript>{body}
<script type="application/json" id="contents">{data}</script>
<script type="module">
{js}</script>
</body>
</html>
"""
