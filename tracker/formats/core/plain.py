"""What plain sentences look like. Formats that take any line as words ask here first."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from statistics import median_low

from tracker.errors import InputError, quoted

# The least `likeness` that speaks for rival sentences, where keys or scores do too.
RIVALS_ALIKE = 0.55

# An ASCII letter, or any other character but those that draw tables or mark word pieces.
_LETTER = r"[^\x00-@\[-`{-\x9f\u2500-\u259f\ufffd]"
_WORD = (
    rf"{_LETTER}++(?:(?:['`/&+*,!?-]++|\.\.++){_LETTER}++)*+(?:\(\d++\)|\(s\)|/|\+\+)?"
    r"|(?:[a-zA-Z]\._?)++[a-zA-Z]?"
)
_MARK = (
    r"</?[sS]>|<[a-zA-Z_-]++>|\{[a-zA-Z_-]++\}|\(?[!%][a-zA-Z_]++\)?|\+\+\w++\+\+|\*++\w++\*++"
    r"|[-&+.,!?;/%@~<>]|\$++|\^\^|[:;]-?[DP]|#\??|\.{3}|--"
)
_AMOUNT = rf"\d++(?:[.,:/-]\d++){{0,3}}(?:[%$*+]|-?{_LETTER}{{1,10}}+)?"
_FIGURE = rf"[$£€#+~<>]?{_AMOUNT}(?:(?<=m)-{_AMOUNT})?"
_CODE = rf"(?:{_LETTER}|\d)++(?:['._@/-](?:{_LETTER}|\d)++)*+"
_TOKEN = re.compile(
    rf"""{_MARK}|(?:["'(-]|\.{{3}})?(?:(?P<figure>{_FIGURE})|{_WORD}|(?P<code>{_CODE}))[-.,!?;:"')]*+"""
)
_NOISE = re.compile(r"\[[a-zA-Z_ -]++\]")
_FRACTION = re.compile(r"\d++[.,]\d++")
_SCORE = re.compile(r"-\d.*|(?:0|\d{3,})[.,]\d.*|\d++[.,]\d++-\d++[.,]\d++")
_STAMP = re.compile(r"0?0:\d\d.*|\d++:\d\d:\d\d.*|00\d++|.*-00\d\d++")
_ID = re.compile(r"^(?=.*_).*\d|[/@]\d*+\.\d|\.(?:wav|flac|mp3)$")
# A road, a postcode or a product, as opposed to utt1.
_SHORT_CODE = re.compile(r"^(?:[a-zA-Z]{1,2}\d\d?(?:\d[a-z]{2})?|\d[a-z]++\d)(?!\S)")
_TAG = re.compile(r"(?!OK|UK)[A-Z][A-Z-]*+|[BI]-\w++")
_TAGGED = re.compile(r"(?:\S+[_/][A-Z$.,]{1,5}+(?: |$)){2,}+")
_SPEAKER = re.compile(r"(?:\S++ ){0,3}\S+: |\[[A-Z][a-z]++\] |[A-Z][a-z]++ - ")
# After one of these, a number is something that the caller said.
_BEFORE_NUMBERS = re.compile(
    "at|by|for|to|from|of|on|or|and|is|under|over|about|around|than|within|until|after|before|between",
    re.IGNORECASE,
)


def stray(line: str) -> str | None:
    """The first thing in a line that nobody would say, such as a score, a time stamp, an id or markup."""
    tokens = _NOISE.sub("noise", _SHORT_CODE.sub("code", line)).split()
    for index, (token, kind) in enumerate(zip(tokens, _kinds(tokens), strict=True)):
        is_outer, digits = index in (0, len(tokens) - 1) and len(tokens) > 1, token.strip("\"'(),;")
        if (
            kind == "other"
            or (kind == "figure" and (_SCORE.fullmatch(digits) or (is_outer and _FRACTION.fullmatch(digits))))
            or (kind == "figure" and _STAMP.fullmatch(digits))
            or (kind == "figure" and index == 1 and len(tokens) > 2 and _is_number(tokens[0]))
            or (index == 0 and (token in ("-", ">", "%") or (kind == "code" and re.search(r"\d", token))))
            or (index == 0 and token == "$" and not re.search(r"\d", line))
            or (kind == "code" and _ID.search(token))
            or (token.endswith(":") and (index == 0 or (index == 1 and not token.islower())))
        ):
            return token
    return None


def check_line(line: str) -> None:
    if "\t" in line:
        raise InputError("it has columns, with tabs between them")
    is_row = " " not in line and re.search(r",[^\W\d]", line)
    token = stray(line)
    if token or is_row or _TAGGED.fullmatch(line) or not re.search(rf"{_LETTER}|\d|^[.?]++$", line):
        raise InputError(
            f"{quoted(line)} is not a plain sentence"
            + (f", since it holds {quoted(token)}" if token and token != line else "")
        )


def check_columns(lines: Sequence[str]) -> None:
    """A sentence can hold a number or a code. When most lines have one in the same place, it is a column."""
    if len(stamps := [line for line in lines if re.fullmatch(r"\d++(?::\d\d)++", line)]) > 1:
        raise InputError(f"{quoted(stamps[0])} and {quoted(stamps[1])} are time stamps")
    if len(lines) > 2 and all(line == str(count) for count, line in enumerate(lines[::2], 1)):
        raise InputError("every other line is a running number")
    if len(lines) > 1 and all(map(_SPEAKER.match, lines)):
        raise InputError(f"the lines start with names, as {quoted(lines[0])} does")
    if len(lines) > 1 and (_are_cells(lines, r",[^\s\d]", 1) or (lines[2:] and _are_cells(lines, ",", 2))):
        raise InputError("the lines have columns, with commas between them")
    rows = [list(_kinds(line.split())) for line in lines]
    for place, name in ((0, "start with"), (-1, "end with"), (1, "hold"), (2, "hold")):
        kinds = ("figure", "code", "tag") if place == -1 else ("figure", "code")
        cells = [
            line.split()[place]
            for line, row in zip(lines, rows, strict=True)
            if len(row) > max(place, 0) and row[place] in kinds
        ]
        if len(cells) < 4 and all(re.fullmatch(r"[2-9]\D*+", cell) for cell in cells):
            continue  # 2 people, 3 nights
        if len(cells) == len(lines) > 1 or len(cells) > max(2, len(lines) / 2):
            raise InputError(f"the lines {name} a column, such as {quoted(cells[0])} and {quoted(cells[1])}")


def likeness(sentences: Sequence[str]) -> float:
    """From 0 to 1, how much most are spelt like the first, as rival transcriptions of one utterance are."""
    first, *others = (sentence.lower()[:200] for sentence in sentences[:10])
    return median_low([SequenceMatcher(None, first, other).ratio() for other in others] or [0.0])


def _is_number(token: str) -> bool:
    return token[0].isdigit() and not token.endswith(("st", "nd", "rd", "th"))


def _are_cells(lines: Sequence[str], separator: str, fewest: int) -> bool:
    """Every line has as many separators, and none ends as a sentence does."""
    counts = {len(re.findall(separator, line)) for line in lines}
    return len(counts) == 1 and min(counts) >= fewest and not any(line[-1] in ".?!" for line in lines)


def _kinds(tokens: Sequence[str]) -> Iterator[str]:
    for index, token in enumerate(tokens):
        if not (match := _TOKEN.fullmatch(token)):
            yield "other"
        elif match["figure"] and index and token[0] != "-" and _BEFORE_NUMBERS.fullmatch(tokens[index - 1]):
            yield "word"
        elif not match.lastgroup and index and _TAG.fullmatch(token) and not tokens[0].isupper():
            yield "tag"
        else:
            yield match.lastgroup or "word"
