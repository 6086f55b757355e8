"""The player's script and style sheet, the same in the app and in an exported file."""

from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent
_SHARED = ("../host/surface/patch.js", "library.js", "stage.js", "controls.js", "player.js")


@cache
def script(*more: str) -> str:
    return "\n".join((_FOLDER / name).read_text(encoding="utf-8") for name in (*_SHARED, *more))


@cache
def style() -> str:
    return (_FOLDER / "player.css").read_text(encoding="utf-8")
