"""A whole talk as one HTML file, which needs no Python and no network, and that file as a PDF."""

import shutil
import subprocess
import tempfile
from hashlib import sha256
from pathlib import Path
from typing import Any

from demo.host.components import style_of
from demo.host.surface import colours_of
from demo.kit.inspector import is_private
from demo.kit.regions import KIT_STYLE
from demo.screens.present.cast import cnet_model
from demo.screens.present.frame import drawn, footer, key_list, progress
from demo.screens.present.scene import Live
from demo.workspace import calls
from demo.workspace.mirror import pointing_of
from demo.workspace.session import Session
from demo.workspace.talk import Talk
from tracker.errors import InputError
from tracker.figures.theme import FONT
from tracker.live.bundle import script, style
from tracker.live.contents import fits_a_browser, view_contents
from tracker.live.dialogs import dialog_data
from tracker.live.page import html_page
from tracker.model.sendable import sendable

_FOLDER = Path(__file__).parent
_BROWSERS = (
    *(
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "microsoft-edge",
        "chrome",
        "msedge",
    ),
    *(
        f"/Applications/{name}.app/Contents/MacOS/{name}"
        for name in ("Google Chrome", "Chromium", "Microsoft Edge")
    ),
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)
_PRINTING_SECONDS = 180
_HOW_TO_PRINT = "Export it as .html, open that in a browser, and print it to a PDF"


def talk_page(given: Talk, *, with_notes: bool = False, is_live: bool = True) -> str:
    """A shared server's own model stays there, and its slides keep their pictures."""
    talk = given.understudy()
    session, deck, theme = talk.session, talk.script.deck, talk.session.theme
    contents: dict[str, Any] = {
        "slides": [],
        "dialogs": [],
        "models": {},
        "style": style(),
        "theme": theme.name,
    }
    sheets = []
    # What a room has said is not sent on.
    talk.go_to("")
    talk.stage.call = None
    for written in deck.slides:
        talk.go_to(written.place)
        held = session.model.interventions
        session.intervene(sendable(held, [session.dialog]))
        slide, html = drawn(talk, is_still=True)
        bar = footer(talk, slide, in_app=False)
        sheets.append(
            f'<section class="sheet"><div class="slide">{html}</div><div class="footer">{bar}</div></section>'
        )
        view = (
            _view(session, slide.live, contents)
            if slide and slide.live and is_live and not is_private(session)
            else None
        )
        contents["slides"].append({"place": written.place, "notes": written.notes * with_notes, "view": view})
        session.intervene(held)
    colours = "".join(f"--{name}:{colour};" for name, colour in colours_of(theme).items())
    body = (
        f'<main class="surface" data-theme="{theme.name}" style="{colours}--st-font:{FONT}">{"".join(sheets)}'
        f'<div class="progress">{progress(talk)}</div>'
        f'<div class="keys" hidden>{key_list(talk, in_app=False)}</div></main>'
    )
    contents |= {"name": sha256(body.encode()).hexdigest()[:16], "minutes": deck.settings.get("minutes")}
    css = style_of(KIT_STYLE, *(_FOLDER / name for name in ("page.css", "slide.css", "document.css")))
    return html_page(
        deck.settings.get("title", "A talk"), contents, theme, css, script(_FOLDER / "document.mjs"), body
    )


def _view(session: Session, live: Live, contents: dict[str, Any]) -> dict[str, Any] | None:
    """Adds its model and dialog to `contents`, once each."""
    model = cnet_model(session) if live is Live.PLAYER else session.model
    if not fits_a_browser(session.dialog, model):
        return None
    models, name, dialog = (
        contents["models"],
        f"{session.model_name} {model.name}",
        dialog_data(session.dialog),
    )
    twin = calls.one_best_twin(session.model_name) if live is Live.CALL else None
    if name not in models or (twin and "oneBest" not in models[name]):
        policy = calls.policy_of(session)
        models[name] = view_contents(
            model.untouched, model.cleaning, 0, with_weights=True, policy=policy, one_best=twin
        )
    contents["dialogs"] += [dialog] * (dialog not in contents["dialogs"])
    settings = {"cleaning": model.cleaning_for(None, session.cleaning), "interventions": model.interventions}
    at = {"model": name, "dialog": contents["dialogs"].index(dialog), "place": pointing_of(session).place}
    return {"kind": live, "settings": settings, **at}


def printed(page: str) -> bytes:
    browser = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if browser is None:
        raise InputError(f"a PDF needs Chrome, Chromium or Edge, and none was found. {_HOW_TO_PRINT}")
    # A browser that is a snap sees neither the system's temporary folder nor a hidden one.
    with tempfile.TemporaryDirectory(dir=Path.home() if "snap" in browser else None) as folder:
        source, result = Path(folder, "talk.html"), Path(folder, "talk.pdf")
        source.write_text(page, encoding="utf-8")
        options = [
            "--headless",
            "--no-pdf-header-footer",
            f"--user-data-dir={folder}",
            f"--print-to-pdf={result}",
        ]
        # Its sandbox refuses to run as root, as in a container.
        options += ["--no-sandbox"] * (result.parent.stat().st_uid == 0 and not browser.endswith(".exe"))
        try:
            subprocess.run(
                [browser, *options, source.as_uri()], capture_output=True, timeout=_PRINTING_SECONDS
            )
            return result.read_bytes()
        except (OSError, subprocess.TimeoutExpired):
            raise InputError(f"{browser} could not print the talk. {_HOW_TO_PRINT}") from None
