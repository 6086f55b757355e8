"""The live page: one HTML file with the model inside, which needs no Python and no network."""

from collections.abc import Sequence
from html import escape
from typing import Any

import msgspec

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError
from tracker.figures.theme import DARK, LIGHT, Theme
from tracker.live.bundle import MODULES, script, style
from tracker.live.contents import fits_a_browser, view_contents
from tracker.live.dialogs import dialog_data
from tracker.live.models import model_weights
from tracker.live.recording import Recording
from tracker.model.model import Model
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
    theme: Theme | None = None,
    introduced: bool = False,
    private: bool = False,
) -> str:
    """With no `theme` it has each visitor's own. `introduced` adds a few lines on the method.

    For a `private` model, or one that with its dialogs is too much for a browser, the page holds no weights.
    It then plays a recording of the first dialog.
    """
    cleaning = model.cleaning_for(None, cleaning)
    for dialog in dialogs:
        check_page(dialog, model, cleaning)
    contents: dict[str, Any] = view_contents(model, cleaning, member)
    if private or not all(fits_a_browser(dialog, model) for dialog in dialogs):
        dialogs = dialogs[:1]
        recording = Recording(model.trace(dialogs[0], cleaning=cleaning, member=member))
        sheets = list(map(recording.sheet, range(len(recording.starts))))
        contents["recording"] = {"sizes": recording.sizes, "sheets": sheets}
    else:
        contents["weights"] = model_weights(model, member)
    contents |= {
        "dialogs": list(map(dialog_data, dialogs)),
        "introduced": introduced,
        "theme": theme and theme.name,
    }
    title = "Try the tracker" if introduced else shortened(dialogs[0].id, 120) or "A dialog"
    return _html(title, contents, theme)


def check_page(dialog: Dialog, model: Model, cleaning: Cleaning) -> None:
    check_dialog(dialog)
    steps = sum(len(turn.steps) for turn in model.clean(dialog, cleaning))
    if steps > MOST_STEPS:
        raise InputError(
            f"this dialog has {steps:,} steps, and one HTML file holds {MOST_STEPS:,}; "
            "the app's Play page plays it whole"
        )


def _html(title: str, contents: dict[str, Any], theme: Theme | None) -> str:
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
{style()}</style>
</head>
<body>
<noscript>This page needs JavaScript to run the tracker.</noscript>
<script type="application/json" id="contents">{data}</script>
<script type="module">
{script(MODULES / "page.mjs")}</script>
</body>
</html>
"""
