"""The player as one HTML file, which needs no Python and no network."""

import json

from demo.player import assets
from demo.player.reel import Reel
from tracker.errors import InputError
from tracker.figures.svg import escape
from tracker.figures.theme import FONT, Theme
from tracker.phrasing import shortened
from tracker.trace import Trace

# Over a hundred times the median DSTC2 dialog.
MOST_STEPS = 10_000

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
_STYLE = """
body { display: flex; flex-direction: column; gap: 1.5vh; height: 100dvh; margin: 0; padding: 2vh 2vw;
  box-sizing: border-box; font: clamp(14px, 2.2vh, 28px) var(--st-font); }
body > header { display: flex; align-items: baseline; gap: 1em; white-space: nowrap; }
h1 { margin: 0 auto 0 0; overflow: hidden; font-size: 1.35em; font-weight: 600; text-overflow: ellipsis; }
body > header small { overflow: hidden; font-size: 1em; text-overflow: ellipsis; }
main { flex: 1; min-height: 0; }
"""
_START = """
const { outline, sheets } = JSON.parse(document.getElementById("reel").textContent);
new Player(document.querySelector("main")).load(outline, sheets);
"""


def check_length(reel: Reel) -> None:
    if reel.step_count > MOST_STEPS:
        raise InputError(
            f"this dialog has {reel.step_count:,} steps, and one HTML file holds {MOST_STEPS:,}; "
            "the app's Play page plays it whole"
        )


def player_page(trace: Trace, model_name: str, theme: Theme) -> str:
    reel = Reel(trace, theme)
    check_length(reel)
    data = {"outline": reel.outline(), "sheets": list(map(reel.packed, range(len(reel.sheets))))}
    title = escape(shortened(trace.dialog.id, 120) or "A dialog")
    made = escape(f"{shortened(model_name, 60)}, pruned below {trace.cleaning.threshold:g}")
    # With no "<" in it, nothing in the data can end its element.
    encoded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    colours = f"color-scheme: {theme.name}; color: {theme.text}; background: {theme.background}"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title} · cnet-tracker</title>
<link rel="icon" href="data:,">
<style>
:root {{ --st-font: {FONT}; {colours}; }}
{_STYLE}{assets.style()}</style>
</head>
<body>
<header><h1 dir="auto">{title}</h1><small style="color: {theme.muted}">{made}</small></header>
<main><noscript>This page needs JavaScript to play the dialog.</noscript></main>
<script type="application/json" id="reel">{encoded}</script>
<script>
{assets.script()}{_START}</script>
</body>
</html>
"""
