"""A slide as HTML, with the bar under it, the list of keys and the editor."""

import json
import logging
import time

from demo.kit.controls import key_button
from demo.screens.present.scene import Slide
from demo.screens.present.scenes import SCENES
from demo.workspace.talk import Overlay, Talk
from demo.workspace.talks.deck import SceneName, Written
from tracker.figures.svg import command, escape
from tracker.phrasing import sentence, shortened

FAILED = Slide(
    "This scene could not be drawn",
    "The rest of the talk still works.",
    "Move on, or press R to go back to the talk’s own dialog.",
    None,
)
_WITHOUT_THE_MODEL = (SceneName.RESULTS, SceneName.CALLS, SceneName.QR)
_NOTICE_SECONDS, _LETTERS_A_SECOND = 4, 20
_KEYS = (
    (("→", "↓", "Page Down", "Space"), "Next"),
    (("←", "↑", "Page Up"), "Back"),
    (("1", "…", "9", "0"), "Go to a slide"),
    (("F",), "Full screen"),
    (("P",), "The presenter’s window"),
)
_APP_KEYS = (
    (("−", "+"), "Move the slider"),
    (("D",), "Choose the talk, dialog and model"),
    (("E",), "Edit the talk"),
    (("I",), "To the inspector, and back"),
    (("S",), "Save the figure"),
    (("R",), "Reset it all"),
    (("Z",), "Undo R or U"),
)
_log = logging.getLogger(__name__)


def drawn(talk: Talk, *, is_still: bool = False) -> tuple[Slide | None, str]:
    """The slide's scene, if it has one, and its HTML. A still one has a picture in place of a live view."""
    written, slide = talk.written, None
    try:
        if written.failure:
            slide = Slide("This slide has a mistake", sentence(written.failure), "", None)
        elif written.scene:
            slide = SCENES[written.scene][1](talk)
        return slide, _scene(talk, written, slide, is_still) if slide else _text(written)
    except Exception:  # An error in its place would also take the keys away.
        _log.exception("Slide %s failed", written.place)
        return FAILED, _scene(talk, written, FAILED, is_still)


def regions(talk: Talk, slide: Slide | None, html: str) -> dict[str, str]:
    found = {"slide": html, "footer": footer(talk, slide, in_app=True), "progress": progress(talk)}
    if talk.session.message:
        found["message"] = _notice(talk.session.message)
    if talk.overlay is Overlay.KEYS:
        found["keys"] = key_list(talk, in_app=True)
    if talk.overlay is Overlay.EDITOR:
        found["editor"] = _editor(talk)
    return found | {"prompter": _prompter(talk)}


def _notice(message: str) -> str:
    """It lies over the footer and fades by itself. Its new key starts that afresh for a repeated message."""
    seconds = _NOTICE_SECONDS + len(message) // _LETTERS_A_SECOND
    return (
        f'<p role="alert" data-key="{time.monotonic_ns()}" style="--stay:{seconds}s" data-shrink '
        f"{command(do='dismiss')}>{escape(message)}</p>"
    )


def _text(written: Written) -> str:
    title, _, text, pictures = written.before
    place = f'data-key="{written.place}" data-place="{written.place}"'
    if written.place == "0":
        return f'<div class="body cover" {place} data-shrink><h1>{title}</h1>{text}</div>'
    parts = f'<div class="written" data-shrink>{text}</div>' * bool(text.strip())
    parts += f'<div class="pictures">{pictures}</div>' * bool(pictures)
    return (
        f'<h1 aria-live="polite" data-shrink>{title}</h1><div></div><div class="body" {place}>{parts}</div>'
    )


def _scene(talk: Talk, written: Written, slide: Slide, is_still: bool) -> str:
    """The talk's own heading and sentences take the place of the scene's."""
    theme, before, after = talk.session.theme, written.before, written.after
    picture = narrow = ""
    if slide.figure and (is_still or not slide.live):
        picture = slide.figure(theme).svg(theme, slide.title, margin=3)
    if slide.narrow_figure:
        narrow = (
            f'<figure class="narrow">{slide.narrow_figure(theme).svg(theme, slide.title, margin=3)}</figure>'
        )
    aside = f"<aside>{slide.aside}</aside>" * bool(slide.aside)
    if pictures := before.pictures + after.pictures:
        aside += f'<div class="pictures">{pictures}</div>'
    is_own = not written.failure and slide is not FAILED
    lead = before.text.strip() * is_own or escape(slide.lead)
    finding = f"{after.title} {after.text}".strip() * is_own or escape(slide.finding)
    return f"""
<h1 aria-live="polite" data-shrink>{before.title or escape(slide.title)}</h1>
<div class="prose" data-shrink{" hidden" * (not lead + finding)}><div class="lead">{lead}</div>
<div class="finding" aria-live="polite">{finding}</div></div>
<div class="body" data-key="{written.place}" data-place="{written.place}">
<figure data-turn="{talk.session.turn}">{picture}</figure>{narrow}{aside}</div>
<div class="controls" data-key="controls {written.place}">{slide.controls * (not is_still)}</div>"""


def footer(talk: Talk, slide: Slide | None, *, in_app: bool) -> str:
    slides, changes = talk.script.deck.slides, talk.session.model.interventions
    note = slide.note if slide else ""
    if slide and changes and talk.written.scene not in _WITHOUT_THE_MODEL:
        note = f"Altered model: {'; '.join(map(str, changes))}. {note}"
    tools = key_button("Full screen", "F", "data-fullscreen") + key_button("Notes", "P", "data-presenter")
    hidden = f'<button hidden data-keys="escape" {command(do="overlay")}></button>'
    if in_app:
        tools += key_button("Choose", "D", command(do="overlay", value=Overlay.SETUP))
        tools += key_button("Edit", "E", command(do="overlay", value=Overlay.EDITOR))
        tools += key_button("Inspect", "I", command(do="inspect_slide"))
        tools += key_button("Reset", "R", command(do="reset_talk"))
        hidden += f'<button hidden data-keys="z" {command(do="undo_talk_reset")}></button>'
    back = _mover("‹", "Back", -1, "arrowleft arrowup pageup", talk.index == 0)
    forward = _mover("›", "Next", 1, "arrowright arrowdown pagedown space", talk.index == len(slides) - 1)
    count = f"{talk.written.number} / {max(each.number for each in slides)}" * bool(talk.written.number)
    return f"""
<p class="note">{escape(note)}</p><div class="tools">{tools}</div>
{key_button("Keys", "?", command(do="overlay", value=Overlay.KEYS))}
{back}<span class="count">{count}</span>{forward}{hidden}"""


def _mover(sign: str, name: str, by: int, keys: str, at_end: bool) -> str:
    action = command(do="move_slide", value=by)
    state = ' aria-disabled="true"' * at_end
    return f'<button class="mover" aria-label="{name}" data-keys="{keys}"{state} {action}>{sign}</button>'


def progress(talk: Talk) -> str:
    slides, current, marks = talk.script.deck.slides, talk.index, []
    for index, each in enumerate(slides):
        keys = [each.place[-1]] * (each.place.isdecimal() and 1 <= each.number <= 10)
        keys += ["home"] * (index == 0) + ["end"] * (index == len(slides) - 1)
        name = escape(f"{each.place}. {_name(each)}")
        state = ' aria-current="step"' if index == current else ' class="past"' * (index < current)
        marks.append(
            f'<button type="button" title="{name}" aria-label="{name}" data-keys="{" ".join(keys)}"{state} '
            f"{command(do='go_to_slide', value=each.place)}></button>"
        )
    return f'<nav aria-label="Slides">{"".join(marks)}</nav>'


def key_list(talk: Talk, *, in_app: bool) -> str:
    rows = "".join(
        f"<dt>{''.join(key if key == '…' else f'<kbd>{key}</kbd>' for key in keys)}</dt><dd>{meaning}</dd>"
        for keys, meaning in _KEYS + _APP_KEYS * in_app
    )
    slides = "".join(
        f'<li value="{each.number}"><button type="button" {command(do="go_to_slide", value=each.place)}>'
        f"{escape(_name(each))}</button></li>"
        for each in talk.script.deck.slides
        if each.place.isdecimal() and each.number
    )
    close = key_button("Close", "Esc", command(do="overlay"))
    return (
        f'<section aria-label="Keys and slides"><div><h2>Keys</h2><dl>{rows}</dl></div>'
        f"<div><h2>Slides</h2><ol>{slides}</ol></div>{close}</section>"
    )


def _name(written: Written) -> str:
    return shortened(written.before.name or (SCENES[written.scene][0] if written.scene else "Untitled"), 40)


def _editor(talk: Talk) -> str:
    """HTML drops a text area's first line break."""
    file = talk.script.file
    mistakes = "".join(f"<li>{escape(sentence(each))}</li>" for each in talk.script.deck.mistakes[:50])
    return f"""<header><b>{escape(file.name)}</b>{key_button("Done", "Esc", command(do="overlay"))}</header>
<textarea aria-label="The talk’s Markdown" spellcheck="false" data-line="{talk.written.line}"
 data-subject="{escape(talk.script.own)}" {command(do="edit_talk")}>
{escape(file.data.decode(errors="replace"))}</textarea><ul aria-label="Mistakes">{mistakes}</ul>"""


def _prompter(talk: Talk) -> str:
    """For host/presenter.mjs. The notes leave the server only while that window is open."""
    prompt, deck = "", talk.script.deck
    if talk.is_presenting:
        following = ""
        for each in deck.slides[talk.index + 1 :][:1]:
            (other := talk.understudy()).go_to(each.place)
            following = drawn(other, is_still=True)[1]
        data = {"notes": talk.written.notes, "next": following, "minutes": deck.settings.get("minutes")}
        prompt = f' data-prompt="{escape(json.dumps(data | {"place": talk.written.place}))}"'
    return f"<button hidden{prompt} {command(do='presenting', value=not talk.is_presenting)}></button>"
