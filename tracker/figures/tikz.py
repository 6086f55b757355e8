"""Cnets as TikZ, in a file that compiles alone and can also be `\\input` into a paper."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence

from tracker.dialog import EPSILON, Hypothesis
from tracker.dialog.words import normalise
from tracker.errors import InputError
from tracker.figures.layout import MOST_ARCS, NOTABLE_SCORE
from tracker.figures.svg import LONGEST_LABEL, score_label, text_width
from tracker.figures.theme import Theme
from tracker.phrasing import shortened
from tracker.trace import Trace

# Lengths are in em, so the picture follows the paper's type size. A row fits an article's text.
_ROW_WIDTH = 35.0
_LANE, _BEND, _GAP = 1.5, 1.0, 1.2
# TeX's lengths end at 16,384 pt, and its memory at a few thousand arcs.
_TALLEST, _MOST_DRAWN = 1400.0, 1500

_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "#%&{}"},
    **{sign: f"{{{sign}}}" for sign in "-,'"},  # Doubled, these would become ligatures.
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\`{}",
    "$": r"{\char36}",
    "_": r"\texttt{\char95}",  # LaTeX's own is a rule, which cannot be searched for or copied.
    '"': r"\texttt{\char34}",
}
# What every engine can set in every font encoding, apart from ASCII: these, and letters with these accents.
_LETTERS = "ßæÆœŒøØłŁ‘’“”–—…"
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"

_START = r"""% A confusion network, written by cnet-tracker.
% Compile this file as it is, or \input it into a document that has \usepackage{tikz}.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\cnetstart{}\def\cnetfinish{}
\else % Alone, it makes a page of the picture's size.
  \def\cnetstart{\documentclass{article}\usepackage{tikz}%
    \IfFileExists{lmodern.sty}{\ifdefined\Umathchar\else\usepackage[T1]{fontenc}\usepackage{lmodern}\fi}{}%
    \begin{document}\setbox0\hbox\bgroup}
  \def\cnetfinish{\egroup\hoffset=-1in \voffset=-1in
    \ifdefined\pagewidth\pagewidth\else\pdfpagewidth\fi=\wd0
    \ifdefined\pageheight\pageheight\else\pdfpageheight\fi=\ht0
    \shipout\box0 \end{document}}
\fi
\cnetstart
\begingroup\small
"""
_UNICODE = r"""% XeLaTeX and LuaLaTeX set any letter that the font has.
% pdfLaTeX prints the codes of those that it lacks.
\providecommand\cnetletter[2]{\ifdefined\Umathchar#1\else\def\cnetold{OT1}%
  \ifnum\expandafter\ifx\csname f@encoding\endcsname\cnetold0\else
  \ifcsname u8:\detokenize{#1}\endcsname1\else0\fi\fi=1
  #1\else{\tiny[#2]}\fi\fi}%
"""
_STYLES = r"""\begin{tikzpicture}[x=1em, y=1em, text=cnetink,
  best/.style={draw=cnetink}, rival/.style={draw=cnetfaint},
  empty/.style={rival, dashed}, dropped/.style={rival, densely dotted, text=cnetmuted},
  word/.style={anchor=base west, inner sep=0, yshift=.35em},
  score/.style={anchor=base east, inner sep=0, yshift=.35em, text=cnetmuted, font=\scriptsize},
  state/.style={draw=cnetink, fill=cnetpaper, line width=.6pt},
  curve/.style={out=0, in=180, looseness=.7}]
"""
_FINISH = "\\end{tikzpicture}\\endgroup\\cnetfinish\n"

_Step = list[Hypothesis]


def cnet_tikz(trace: Trace, turns: Sequence[int], theme: Theme, *, all_ghosts: bool = False) -> str:
    """Words and scores are the source's own. Arcs that the model never read are dotted."""
    lines, top, right, drawn = [], 0.0, 0.0, 0
    for turn in turns:
        dropped = {each.arc for each in trace.turns[turn].dropped}
        if len(turns) > 1:
            lines.append(f"\\node[word, font=\\bfseries] at (0,{top - 1:g}) {{Turn {turn + 1}}};")
            top -= _LANE
        for row in _rows(_shown(trace, turn, dropped, all_ghosts)):
            most = max(map(len, row))
            spine = top - _LANE * (1 + _lanes_above(most))
            lines += _row(row, spine, dropped)
            top, drawn = top - most * _LANE - _GAP, drawn + sum(map(len, row))
            right = max(right, sum(map(_width, row)))
            if -top > _TALLEST or drawn > _MOST_DRAWN:
                raise InputError(
                    "this is more than TeX can draw in one picture; choose one turn, or write SVG"
                )
    body = "".join(f"  {line}\n" for line in lines)
    inks = {"ink": theme.text, "muted": theme.muted, "faint": theme.faint, "paper": theme.background}
    colours = "".join(
        f"\\definecolor{{cnet{name}}}{{HTML}}{{{ink[1:].upper()}}}%\n" for name, ink in inks.items()
    )
    paper = f"  \\fill[cnetpaper] (-.6,.6) rectangle ({right + 0.6:.2f},{top + _GAP - 0.6:g});\n"
    return _START + (_UNICODE if "\\cnetletter" in body else "") + colours + _STYLES + paper + body + _FINISH


def _shown(trace: Trace, turn: int, dropped: Collection[int], all_ghosts: bool) -> list[_Step]:
    """Best first. As in the app, faint dropped arcs are left out, and so are steps with no word left."""
    steps = []
    for step in trace.dialog.turns[turn].cnet.steps:
        arcs = [
            each
            for each in step.hypotheses
            if all_ghosts or each.id not in dropped or each.score >= NOTABLE_SCORE
        ]
        if all_ghosts or any(normalise(each.word, False) != EPSILON for each in arcs):
            steps.append(sorted(arcs, key=lambda each: -each.score)[:MOST_ARCS])
    return steps or [[Hypothesis(EPSILON, 1.0, -1)]]


def _rows(steps: Sequence[_Step]) -> list[list[_Step]]:
    rows: list[list[_Step]] = []
    used = 0.0
    for step in steps:
        if not rows or used + _width(step) > _ROW_WIDTH:
            rows.append([])
            used = 0.0
        rows[-1].append(step)
        used += _width(step)
    return rows


def _width(step: _Step) -> float:
    def label_width(arc: Hypothesis) -> float:
        word = "ε" if arc.word == EPSILON else shortened(arc.word, LONGEST_LABEL)
        codes = sum(not _is_common(letter) for letter in word) if arc.word != EPSILON else 0
        capitals = sum(map(str.isupper, word))
        return (
            1.08 * text_width(word, 1)
            + 1.5 * codes
            + 0.15 * capitals
            + text_width(score_label(arc.score), 0.85)
        )

    return round(2 * _BEND + 0.4 + max(map(label_width, step)), 1)


def _lanes_above(count: int) -> float:
    return min((count - 1) / 2, 1.5)


def _row(row: Sequence[_Step], spine: float, dropped: Collection[int]) -> Iterator[str]:
    nodes = [0.0]
    for step in row:
        left, right = nodes[-1], nodes[-1] + _width(step)
        for rank, arc in enumerate(step):
            y = spine + (_lanes_above(len(step)) - rank) * _LANE
            style = (
                "dropped"
                if arc.id in dropped
                else "empty"
                if arc.word == EPSILON
                else "rival"
                if rank
                else "best"
            )
            weight = 0.5 if arc.id in dropped else 0.4 + 1.2 * arc.score
            yield (
                f"\\draw[{style}, line width={weight:.2f}pt] ({left:g},{spine:g}) "
                f"to[curve] ({left + _BEND:g},{y:g}) node[word] {{{_word(arc.word)}}} "
                f"-- ({right - _BEND:g},{y:g}) node[score] {{{_escaped(score_label(arc.score))}}} "
                f"to[curve] ({right:g},{spine:g});"
            )
        nodes.append(right)
    places = ",".join(f"{x:g}" for x in nodes)
    yield f"\\foreach \\x in {{{places}}} \\draw[state] (\\x,{spine:g}) circle[radius=.25];"


def _word(word: str) -> str:
    return r"$\varepsilon$" if word == EPSILON else _escaped(shortened(word, LONGEST_LABEL))


def _escaped(words: str) -> str:
    return "".join(map(_letter, unicodedata.normalize("NFC", words)))


def _letter(letter: str) -> str:
    if not letter.isprintable():
        return f"{{\\tiny[{ord(letter):04X}]}}"
    if _is_common(letter):
        return _ESCAPES.get(letter, letter)
    return f"\\cnetletter{{{letter}}}{{{ord(letter):04X}}}"


def _is_common(letter: str) -> bool:
    parts = unicodedata.normalize("NFD", letter)
    plain = letter < "\u0180" and parts[0].isascii() and all(each in _ACCENTS for each in parts[1:])
    return plain or letter in _LETTERS
