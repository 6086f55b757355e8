"""SVG to PNG and PDF, each file in a process of its own.

Some fonts make the converter panic, and it then refuses all later work in that process.
"""

import logging
import math
import re
import subprocess
import sys
import unicodedata
from pathlib import Path

from tracker.errors import InputError

# Four pixels to a unit print sharply. Viewers struggle past these sizes, and Acrobat stops at 200 inches.
_PNG_SCALE, _MOST_PIXELS, _LONGEST_PNG, _LONGEST_PDF = 4, 40e6, 32_000, 14_400
# The converter takes about two seconds for each million characters of SVG.
_LONGEST_SVG = 5_000_000
_SIZE = re.compile(r' viewBox="0 0 (\d+) (\d+)"')
_CANDIDATE = re.compile("([hc])\u0303(?=[^<>]{0,200}<)")
# signs.ttf was drawn for this project. It has only ⊙ and ✗, which the converter's own font lacks.
_FONTS = Path(__file__).with_name("fonts")
_PROGRAM = """
import sys, vl_convert
vl_convert.register_font_directory(sys.argv[1])
svg, ppi = sys.stdin.buffer.read().decode(), float(sys.argv[2])
sys.stdout.buffer.write(vl_convert.svg_to_png(svg, scale=1, ppi=ppi) if ppi else vl_convert.svg_to_pdf(svg))
"""
_log = logging.getLogger(__name__)


def png_file(svg: str) -> bytes:
    """From `drawing_file`'s SVG. A large picture gets fewer pixels to a unit, but never less than one."""
    width, height = _size(svg)
    scale = min(_PNG_SCALE, _LONGEST_PNG / max(width, height), math.sqrt(_MOST_PIXELS / (width * height)))
    if scale < 1 or len(svg) > _LONGEST_SVG:
        raise InputError("this picture is too large for a PNG; choose one turn, or write SVG")
    return _converted(svg, 72 * scale)


def pdf_file(svg: str) -> bytes:
    """From `drawing_file`'s SVG: one page of the picture's size, with real text and its fonts inside."""
    if len(svg) > _LONGEST_SVG:
        raise InputError("this picture is too large for a PDF; choose one turn, or write SVG")
    width, height = _size(svg)
    if (scale := _LONGEST_PDF / max(width, height)) < 1:
        size = f'width="{width * scale:.2f}" height="{height * scale:.2f}"'
        svg = svg.replace(f'width="{width}" height="{height}"', size, 1)
    return _converted(re.sub("[^\x00-\u218f⊙✗]", _without_emoji, svg), 0)


def _converted(svg: str, ppi: float) -> bytes:
    """With no `ppi`, a PDF. -P keeps the working folder's modules from being imported."""
    command = [sys.executable, "-P", "-c", _PROGRAM, str(_FONTS), str(ppi)]
    # Text is left out where no font of its list is installed, so each list ends with the converter's own.
    svg = re.sub('( font-family="[^"]*)"', r'\1,Liberation Sans"', _CANDIDATE.sub(_plain_tilde, svg))
    done = subprocess.run(command, input=svg.encode(), capture_output=True)
    if done.returncode:
        _log.warning("The converter failed: %s", done.stderr.decode(errors="replace")[-500:])
        raise InputError("this machine's fonts cannot set this picture in that format; the SVG has all of it")
    return done.stdout


def _without_emoji(letter: re.Match[str]) -> str:
    """The converter cannot put a colour font into a PDF."""
    if "\ufe00" <= letter[0] <= "\ufe0f":
        return ""
    return "□" if unicodedata.category(letter[0]) in ("So", "Sk", "Me", "Cn") else letter[0]


def _plain_tilde(letter: re.Match[str]) -> str:
    """Where one font joins the mark to its letter and another does not, the converter drops text."""
    rise = 0.2 if letter[1] == "h" else 0
    mark = f'<tspan dx="-.42em" dy="{-rise}em">˜</tspan>'
    return f'{letter[1]}{mark}<tspan dx="-.16em" dy="{rise}em"> </tspan>'


def _size(svg: str) -> tuple[int, int]:
    found = _SIZE.search(svg)
    assert found is not None
    return int(found[1]), int(found[2])
