"""A talk's text, cut at each `---` line, with the notes and scene blocks taken out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from demo.workspace.talks.markup import Report
from tracker.errors import InputError

_RULE = r"^ {0,3}-{3,}[ \t]*$"
_MARK = re.compile(
    rf"(?P<rule>{_RULE})|^[ \t]*(?P<fence>`{{3,}}+|~{{3,}}+)(?P<info>[^`\n]*)$"
    r"|(?<!`)(?P<ticks>`++)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`)|(?P<note><!--)",
    re.MULTILINE,
)
_NOTE = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)
_NEXT_RULE = re.compile(rf"{_RULE}|\Z", re.MULTILINE)


class Passage(NamedTuple):
    line: int
    text: str


@dataclass
class Section:
    """`prose` has the Markdown before each of `scenes`, and after the last. A scene's first line names it."""

    prose: list[Passage]
    scenes: list[Passage] = field(default_factory=list)
    notes: list[Passage] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self.scenes and not self.prose[0].text.strip()

    def add(self, text: str) -> None:
        self.prose[-1] = self.prose[-1]._replace(text=self.prose[-1].text + text)

    def add_scene(self, block: Passage) -> None:
        """A note inside it is a note too, and would otherwise be a turn on the slide."""
        self.notes += (Passage(block.line, note[1].strip()) for note in _NOTE.finditer(block.text))
        bare = _NOTE.sub(lambda note: "\n" * note[0].count("\n"), block.text)
        self.scenes.append(block._replace(text=bare))


def sections(text: str, report: Report) -> Iterator[Section]:
    """A note or a block that is never closed ends with its slide, so that it costs no other."""
    section, position, line = Section([Passage(1, "")]), 0, 1
    while mark := _MARK.search(text, position):
        section.add(text[position : mark.start()])
        line += text.count("\n", position, mark.start())
        inner, end = (mark.end(), mark.end()) if mark["rule"] or mark["ticks"] else _closing(text, mark)
        if inner is None:
            report(line, InputError(f"this {mark['note'] or mark['fence']} is never closed"))
            inner = end
        start, line, position = line, line + text.count("\n", mark.start(), end), end
        if mark["rule"]:
            yield section
            section = Section([Passage(line, "")])
        elif mark["note"]:
            section.notes.append(Passage(start, text[mark.end() : inner].strip()))
            section.add("\n" * (line - start))
        elif _is_scene(mark):
            section.add_scene(Passage(start, text[mark.start("info") : inner].lstrip()[len("scene") :]))
            section.prose.append(Passage(line, ""))
        else:
            section.add(text[mark.start() : end])
    section.add(text[position:])
    yield section


def _is_scene(mark: re.Match[str]) -> bool:
    return bool(re.match(r"\s*scene\b", mark["info"] or "", re.IGNORECASE))


def _closing(text: str, mark: re.Match[str]) -> tuple[int | None, int]:
    """Where its content ends, if it is closed before the next one opens, and where it ends itself."""
    fence = mark["fence"]
    ending = rf"^[ \t]*(?P<close>{fence}+[ \t]*$)|^[ \t]*{fence}" if fence else "(?P<close>-->)|<!--"
    found = re.compile(ending + f"|{_RULE}" * _is_scene(mark), re.MULTILINE).search(text, mark.end())
    if found and found["close"]:
        return found.start(), found.end()
    rule = _NEXT_RULE.search(text, mark.end())
    return None, rule.start() if rule else len(text)
