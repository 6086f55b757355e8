"""A slide as HTML, with the bar under it and the list of keys."""

import time

from demo.kit.controls import key_button
from demo.pages.present.deck import PLACES, SCENES
from demo.pages.present.scene import Slide
from demo.workspace.talk import Overlay, Place, Talk
from tracker.figures.svg import command, escape

_NOTICE_SECONDS, _LETTERS_A_SECOND = 4, 20
_KEYS = (
    (("→", "↓", "Page Down", "Space"), "Next"),
    (("←", "↑", "Page Up"), "Back"),
    (("1", "…", "9", "0"), "Go to a scene"),
    (("−", "+"), "Move the slider"),
    (("F",), "Full screen"),
    (("D",), "Choose the dialog and model"),
    (("I",), "To the inspector, and back"),
    (("S",), "Save the figure"),
    (("R",), "Reset it all"),
    (("Z",), "Undo R or U"),
)


def regions(talk: Talk, slide: Slide) -> dict[str, str]:
    drawn = {"slide": _slide(talk, slide), "footer": _footer(talk, slide), "progress": _progress(talk)}
    if talk.session.message:
        drawn["message"] = _notice(talk.session.message)
    if talk.overlay is Overlay.KEYS:
        drawn["keys"] = _key_list()
    return drawn


def _notice(message: str) -> str:
    """It lies over the footer and fades by itself. Its new key starts that afresh for a repeated message."""
    seconds = _NOTICE_SECONDS + len(message) // _LETTERS_A_SECOND
    return (
        f'<p role="alert" data-key="{time.monotonic_ns()}" style="--stay:{seconds}s" '
        f"{command(do='dismiss')}>{escape(message)}</p>"
    )


def _slide(talk: Talk, slide: Slide) -> str:
    theme, place = talk.session.theme, talk.stage.place
    picture = ""
    if slide.figure and SCENES[place.scene].shows_figure:
        picture = slide.figure(theme).svg(theme, slide.title, margin=3)
    narrow = ""
    if slide.narrow_figure:
        narrow = (
            f'<figure class="narrow">{slide.narrow_figure(theme).svg(theme, slide.title, margin=3)}</figure>'
        )
    aside = f"<aside>{slide.aside}</aside>" if slide.aside else ""
    return f"""
<h1 aria-live="polite">{escape(slide.title)}</h1>
<div class="prose"><p class="lead">{escape(slide.lead)}</p>
<p class="finding" aria-live="polite" tabindex="-1">{escape(slide.finding)}</p></div>
<div class="body" data-key="{place.name}" data-place="{place.name}">
<figure data-turn="{talk.session.turn}">{picture}</figure>{narrow}{aside}</div>
<div class="controls" data-key="controls {place.name}">{slide.controls}</div>"""


def _footer(talk: Talk, slide: Slide) -> str:
    place = talk.stage.place
    tools = (
        '<button type="button" data-keys="f" aria-keyshortcuts="F" data-fullscreen>'
        '<kbd aria-hidden="true">F</kbd>Full screen</button>'
        + key_button("Dialog", "D", command(do="overlay", value=Overlay.SETUP))
        + key_button("Inspect", "I", command(do="inspect_slide"))
        + key_button("Reset", "R", command(do="reset_talk"))
    )
    back = _mover("‹", "Back", -1, "arrowleft arrowup pageup", place == PLACES[0])
    forward = _mover("›", "Next", 1, "arrowright arrowdown pagedown space", place == PLACES[-1])
    return f"""
<p class="note">{escape(slide.note)}</p><div class="tools">{tools}</div>
{key_button("Keys", "?", command(do="overlay", value=Overlay.KEYS))}
{back}<span class="count">{place.scene + 1} / {len(SCENES)}</span>{forward}
<button hidden data-keys="z" {command(do="undo_talk_reset")}></button>
<button hidden data-keys="escape" {command(do="overlay")}></button>"""


def _mover(sign: str, name: str, by: int, keys: str, at_end: bool) -> str:
    action = command(do="move_slide", value=by)
    state = ' aria-disabled="true"' * at_end
    return f'<button class="mover" aria-label="{name}" data-keys="{keys}"{state} {action}>{sign}</button>'


def _progress(talk: Talk) -> str:
    current, marks = talk.stage.place.scene, []
    for index, scene in enumerate(SCENES):
        keys = [str((index + 1) % 10)] * (index < 10) + ["home"] * (index == 0)
        keys += ["end"] * (index == len(SCENES) - 1)
        name = escape(f"{index + 1}. {scene.name}")
        state = ' aria-current="step"' if index == current else ' class="past"' * (index < current)
        marks.append(
            f'<button type="button" title="{name}" aria-label="{name}" data-keys="{" ".join(keys)}"{state} '
            f"{command(do='go_to_slide', value=Place(index).name)}></button>"
        )
    return f'<nav aria-label="Scenes">{"".join(marks)}</nav>'


def _key_list() -> str:
    rows = "".join(
        f"<dt>{''.join(key if key == '…' else f'<kbd>{key}</kbd>' for key in keys)}</dt><dd>{meaning}</dd>"
        for keys, meaning in _KEYS
    )
    scenes = "".join(
        f'<li><button type="button" {command(do="go_to_slide", value=Place(index).name)}>'
        f"{escape(scene.name)}</button></li>"
        for index, scene in enumerate(SCENES)
    )
    close = key_button("Close", "Esc", command(do="overlay"))
    return (
        f'<section aria-label="Keys and scenes"><div><h2>Keys</h2><dl>{rows}</dl></div>'
        f"<div><h2>Scenes</h2><ol>{scenes}</ol></div>{close}</section>"
    )
