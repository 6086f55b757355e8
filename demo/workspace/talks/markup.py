"""A slide's Markdown as HTML. Its own HTML stays text, and its pictures go inside."""

import base64
import html
import io
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from demo.workspace.talks.files import Fetch
from tracker.errors import InputError, quoted
from tracker.figures.svg import escape
from tracker.limits import Limit

FORMULA = Limit(2_000, "characters in a formula")
_LONGEST_COLOURED = 5_000
_PICTURES = ("PNG", "JPEG", "GIF", "WEBP")
# Not href, style or class, which LaTeX can also set.
_MATH_ATTRIBUTES = re.compile(
    "display(style)?|math(variant|color|size)|stretchy|fence|form|accent(under)?|[lr]space|(min|max)size"
    "|linethickness|scriptlevel|columnalign|width|movablelimits|largeop"
)

Report = Callable[[int, InputError], None]


class Markup(NamedTuple):
    """The opening heading, as HTML and as plain text, then the rest, and the pictures taken out of it."""

    title: str
    name: str
    text: str
    pictures: str


def _coloured(code: str, language: str, _: str) -> str:
    try:
        lexer = get_lexer_by_name(language if len(code) <= _LONGEST_COLOURED else "text")
    except ClassNotFound:
        return ""
    return str(highlight(code, lexer, HtmlFormatter(nowrap=True, classprefix="code-")))


_MARKDOWN = MarkdownIt("js-default", {"highlight": _coloured, "maxNesting": 20}).use(
    dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
)


def markup(source: str, first_line: int, fetch: Fetch, report: Report) -> Markup:
    """A mistake is reported with its line, and leaves its source in view."""
    tokens, pictures, in_table = _MARKDOWN.parse(source), [], False
    for block in tokens:
        in_table = block.type == "table_open" or (in_table and block.type != "table_close")
        for line, token in _with_lines(block, first_line):
            try:
                if token.type == "image":
                    picture = _picture(token, fetch)
                    pictures += [picture] * (not in_table)
                    _replace(token, picture * in_table)
                elif token.type.startswith("math"):
                    _replace(token, _maths(token.content, is_block=token.type != "math_inline"))
                elif token.type == "link_open":
                    token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
                elif token.type == "text" and re.search(r"!\[[^\[\]]*\]\(", token.content):
                    raise InputError("this picture's path cannot be read; one with spaces goes in <brackets>")
            except InputError as error:
                report(line, error)
                _replace(token, f'<code class="mistaken">{escape(token.content or "picture")}</code>')
    title = name = ""
    if tokens and tokens[0].type == "heading_open":
        title, tokens, heading = _html(tokens[1:2]), tokens[3:], tokens[1]
        name = html.unescape(re.sub("<[^>]*>", "", title)) or heading.content
    return Markup(title, name, re.sub(r"<p>\s*</p>\n", "", _html(tokens)), "".join(pictures))


def _html(tokens: list[Token]) -> str:
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _with_lines(block: Token, first_line: int) -> Iterator[tuple[int, Token]]:
    line = first_line + (block.map or [0])[0]
    for token in block.children or [block]:
        yield line, token
        line += token.type in ("softbreak", "hardbreak")


def _replace(token: Token, content: str) -> None:
    token.type, token.content = "html_inline", content


def _picture(token: Token, fetch: Fetch) -> str:
    path = unquote(str(token.attrs["src"]))
    if (address := _embedded(fetch(path))) is None:
        raise InputError(f"{quoted(path)} is not a PNG, JPEG, GIF, WebP or SVG picture")
    return f'<img src="{address}" alt="{escape(token.content)}">'


@lru_cache(maxsize=16)
def _embedded(data: bytes) -> str | None:
    """In an img element, an SVG runs no script and loads nothing."""
    try:
        kind = Image.open(io.BytesIO(data), formats=_PICTURES).get_format_mimetype()
    except (OSError, ValueError, Image.DecompressionBombError):
        kind = "image/svg+xml" if b"<svg" in data[:5_000] else None
    return kind and f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _maths(latex: str, is_block: bool) -> str:
    FORMULA.check(len(latex))
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        raise InputError(f"the braces in the maths {quoted(latex.strip())} do not pair up")
    # A macro could expand without end.
    if macro := re.search(r"\\(def|(re)?new(command|environment))\b", latex):
        raise InputError(f"maths cannot use {macro[0]}")
    # The library lays out only the starred form of this environment.
    source = re.sub(r"(\\(?:begin|end))\{(?:aligned|align)\}", r"\1{align*}", latex)
    try:
        root = convert_to_element(source, display="block" if is_block else "inline")
    except Exception:  # Its errors have no common class, and no messages.
        raise InputError(f"the maths {quoted(latex.strip())} lacks a part, or has one too many") from None
    if unknown := re.search(r"\\[A-Za-z]+", " ".join(root.itertext())):
        raise InputError(f"the maths has an unknown command, {unknown[0]}")
    if any(each.tag in ("mfrac", "msub", "msup") and len(each) != 2 for each in root.iter()):
        raise InputError(f"the maths {quoted(latex.strip())} lacks a part, or has one too many")
    return _mathml(root)


def _mathml(element: Element) -> str:
    """The library's own writer would let HTML through in \\text."""
    attributes = "".join(
        f' {name}="{escape(value)}"' for name, value in element.items() if _MATH_ATTRIBUTES.fullmatch(name)
    )
    content = escape(html.unescape(element.text or "")) + "".join(map(_mathml, element))
    return f"<{element.tag}{attributes}>{content}</{element.tag}>"
