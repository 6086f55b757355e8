"""Reading a talk. Every mistake is found now and costs only its own slide."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from pathlib import Path

from demo.workspace import resources
from demo.workspace.session import Extra
from demo.workspace.talks import files
from demo.workspace.talks.deck import NO_MARKUP, Cue, Deck, Mistake, SceneName, Written
from demo.workspace.talks.files import Fetch
from demo.workspace.talks.markup import Markup, markup
from demo.workspace.talks.splitting import Passage, Section, sections
from tracker.dialog import Dialog
from tracker.dialog.cost import check_cost
from tracker.errors import InputError, in_file, quoted
from tracker.figures.selection import Selection
from tracker.figures.svg import escape
from tracker.formats import Reading, ReadOptions, Source, read_bytes
from tracker.limits import Limit
from tracker.speech.recording import is_sound

VERSION = 1
UNNAMED = "A slide’s dialog"
SLIDES = Limit(500, "slides in a talk")

_CUE_KEYS = ("dialog", "turn", "word", "model", "threshold")
_TALK_KEYS = ("title", "subtitle", "author", "date", "minutes", "address", "version", *_CUE_KEYS)
_NOTATION_KEYS = (
    "system",
    "user",
    "prompt",
    "transcript",
    "goals",
    "requests",
    "times",
    "source",
    "sys",
    "usr",
)
# So that a talk begun in Marp or Slidev opens without complaint.
_FOREIGN_KEYS = ("marp", "theme", "paginate", "size", "math", "class", "layout", "transition")
_SETTING = re.compile(r"\s*([\w-]+)\s*:(.*)")
# Pasted text has no-break spaces, and Markdown would not see a heading or a list before one.
_LINE_MARKS = re.compile(r"^(?:```scene)?[#>*+\d. \xa0-]+", re.MULTILINE)
_NUMBER = re.compile(r"number\s*:\s*(\S*)", re.IGNORECASE)
_FORMS = {
    "turn": (r"[1-9]\d{0,4}", "a turn's number, from 1"),
    "minutes": (r"\d{1,4}([.,]\d+)?", "a number"),
    "threshold": (r"0?[.,]\d+|[01]|1[.,]0+|\de-\d+", "a number from 0 to 1"),
    "address": (r"https?://\S{1,300}", "an address that starts with https://, of at most 300 characters"),
    "version": (r"\d{1,9}", "a whole number"),
}

_Settings = dict[str, Passage]


def read_talk(text: str, fetch: Fetch, own_models: Collection[str] = ()) -> Deck:
    """It raises only for a talk that is too large, or of a later version."""
    files.TEXT.check(len(text))
    text = _LINE_MARKS.sub(lambda marks: marks[0].replace("\xa0", " "), text)
    return _Reader(fetch, own_models).deck(text)


def talk_at(path: Path) -> Extra:
    """A Markdown file with those of its folder's files that it names, or a zip that the app has saved."""
    source = Source.open(path)
    with in_file(path):
        if path.suffix.lower() == ".zip":
            return files.from_uploads([(path.name, source.data)])
        text = files.text_of(source)
        deck = read_talk(text, files.from_folder(path.parent))
    return Extra(files.TALK, path.name, text.encode(), tuple(deck.files.items()))


class _Reader:
    def __init__(self, fetch: Fetch, own_models: Collection[str]) -> None:
        self._fetch, self._size, self._models = fetch, 0, (*resources.model_sources(), *own_models)
        self.files: dict[str, bytes] = {}
        self.named: dict[str, str] = {}
        self.mistakes: list[Mistake] = []
        self.settings: dict[str, str] = {}
        self.slides: list[Written] = []

    def deck(self, text: str) -> Deck:
        found, cue = list(islice(sections(text, self.report), SLIDES.most + 3)), Cue()
        SLIDES.check(len(found) - 2)
        front_line = 0
        if (
            len(found) > 1
            and found[0].is_empty
            and re.match(r"\s*(#.*\s*)*?[\w-]+\s*:", found[1].prose[0].text)
        ):
            cue, front_line = self._front_matter(found[1].prose[0]), found[1].prose[0].line
            found[1] = Section([Passage(1, "")], notes=found[1].notes)
        for section in found:
            self._add(section)
        if not self.slides:
            self.report(1, InputError("the talk has no slides"))
            self.slides.append(Written("1", 1, NO_MARKUP, failure=str(self.mistakes[-1])))
        mistakes = tuple(sorted(self.mistakes))
        return Deck(self.settings, cue, tuple(self.slides), mistakes, self.files, front_line, self.named)

    def report(self, line: int, error: InputError) -> None:
        self.mistakes.append(Mistake(line, error.message))

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.report(line, error)

    def fetch(self, path: str) -> bytes:
        """A picture counts each time that it is shown, since each slide holds its own."""
        path = files.inside(path)
        self.named[Path(path).name] = path
        data = self.files.get(path) or self._fetch(path)
        files.BYTES.check(self._size + len(data))
        self.files[path], self._size = data, self._size + len(data)
        return data

    def _markup(self, passage: Passage) -> Markup:
        return markup(passage.text, passage.line, self.fetch, self.report)

    def _front_matter(self, passage: Passage) -> Cue:
        settings, notation = self._settings(passage, _TALK_KEYS, _FOREIGN_KEYS)
        self.settings = {key: each.text for key, each in settings.items()}
        if (version := int(self.settings.get("version", VERSION))) > VERSION:
            raise InputError(f"this talk has version {version}, and needs a newer release of cnet-tracker")
        if title := self.settings.get("title"):
            lines = (f'<p class="{key}">{escape(self.settings.get(key, ""))}</p>' for key in _TALK_KEYS[1:4])
            heading = self._markup(Passage(settings["title"].line, f"# {title}"))
            self.slides.append(Written("0", 1, heading._replace(text="".join(lines))))
        return self._cue(settings, notation)

    def _add(self, section: Section) -> None:
        """Notes that stand alone are those of the slide before."""
        numbers = [(each.line, found[1]) for each in section.notes if (found := _NUMBER.fullmatch(each.text))]
        spoken = (self._markup(each) for each in section.notes if not _NUMBER.fullmatch(each.text))
        notes = "".join(f"<h2>{each.title}</h2>" * bool(each.title) + each.text for each in spoken)
        if section.is_empty:
            self.slides[-1:] = [replace(each, notes=each.notes + notes) for each in self.slides[-1:]]
            return
        place = str(1 + max((each.number for each in self.slides), default=0))
        for line, number in numbers:
            with self._at(line):
                place = self._place(number)
        before, *after = map(self._markup, section.prose[:2])
        slide = Written(place, section.prose[0].line, before, after[0] if after else NO_MARKUP, notes)
        self.slides.append(self._with_scene(slide, section.scenes[0]) if section.scenes else slide)
        for extra in section.scenes[1:]:
            self.report(extra.line, InputError("a slide holds one scene; put a --- line before this one"))

    def _place(self, number: str) -> str:
        if not re.fullmatch(r"[1-9]\d{0,3}(\.[1-9]\d{0,3})?", number):
            raise InputError(f"{quoted(number)} is not a slide's number, like 5 or 5.2")
        place = number.removesuffix(".1")
        if any(each.place == place for each in self.slides):
            raise InputError(f"an earlier slide has the number {place}")
        return place

    def _with_scene(self, slide: Written, block: Passage) -> Written:
        name, newline, rest = block.text.partition("\n")
        name, known = name.strip().lower(), len(self.mistakes)
        with self._at(block.line):
            _check_among(name, list(SceneName), "scene")
            if name == SceneName.QR and "address" not in self.settings:
                raise InputError("a QR code needs the talk's address: in the front matter")
        cue = self._cue(*self._settings(Passage(block.line, newline + rest), _CUE_KEYS))
        if self.mistakes[known:]:
            return replace(slide, failure=str(self.mistakes[known]))
        return replace(slide, scene=SceneName(name), cue=cue)

    def _settings(
        self, passage: Passage, keys: Collection[str], ignored: Collection[str] = ()
    ) -> tuple[_Settings, Passage]:
        """The `key: value` lines, and the rest, which is a dialog in the text notation."""
        settings, lines = {}, passage.text.split("\n")
        for index, line in enumerate(lines):
            found = _SETTING.match(line)
            if found is None and ignored and _speaks(line):
                self.report(passage.line + index, InputError("a line of the front matter is `name: value`"))
                lines[index] = ""
            if found is None or (key := found[1].lower()) in _NOTATION_KEYS:
                continue
            lines[index], value = "", re.sub(r"""^(["'])(.*)\1$""", r"\2", found[2].strip())
            with self._at(passage.line + index):
                if key in ignored or value in ("", "|"):
                    continue
                _check_among(key, (*keys, *_NOTATION_KEYS[:6]), "setting")
                pattern, meaning = _FORMS.get(key, (".*", ""))
                if not re.fullmatch(pattern, value):
                    raise InputError(f"{key} must be {meaning}, not {quoted(value)}")
                settings[key] = Passage(passage.line + index, value)
        return settings, Passage(passage.line, "\n".join(lines) * any(map(_speaks, lines)))

    def _cue(self, settings: _Settings, notation: Passage) -> Cue:
        cue, known = Cue(), len(self.mistakes)
        if notation.text or "dialog" in settings:
            with self._at(settings.get("dialog", notation).line):
                cue = self._dialog(settings.get("dialog"), notation)
        is_lost = len(self.mistakes) > known
        for key in _CUE_KEYS[1:]:
            if key in settings and not is_lost:
                with self._at(settings[key].line):
                    cue = _with_setting(cue, key, settings[key].text, self._models)
        lines = [
            number for number, line in enumerate(notation.text.split("\n"), notation.line) if _speaks(line)
        ]
        lines += (settings[key].line for key in ("dialog", "turn", "word") if key in settings)
        model_lines = tuple(settings[key].line for key in ("model", "threshold") if key in settings)
        return replace(cue, lines=tuple(sorted(lines)), model_lines=model_lines, is_typed=bool(notation.text))

    def _dialog(self, name: Passage | None, notation: Passage) -> Cue:
        """Written out, or one of the app's examples, or a file's first. It is shown at its last turn."""
        lattices, setup = {}, None
        if name and not notation.text:
            dialog = next((each for each in resources.examples() if _alike(each.id, name.text)), None)
            if dialog is None:
                reading = _reading(name.text, self.fetch(name.text), None)
                dialog, lattices, setup = reading.dialogs[0], dict(reading.lattices), reading.setup
        else:
            try:
                title = name.text if name else UNNAMED
                read = _reading(title, notation.text.encode(errors="replace"), "text").dialogs[0]
                dialog = Dialog(title, read.turns, read.source)
            except InputError as error:
                line, _, place = error.place.partition(": ")
                offset = int(line.removeprefix("line ")) - 1 if line.startswith("line ") else 0
                self.report(notation.line + offset, InputError(error.cause, place=place))
                return Cue()
        if not dialog.turns:
            raise InputError(f"the dialog {quoted(dialog.id)} has no turns")
        check_cost(dialog)
        return Cue(dialog, len(dialog.turns) - 1, setup=setup, lattices=lattices)


@lru_cache(maxsize=32)
def _reading(name: str, data: bytes, format: str | None) -> Reading:
    if is_sound(Source(name, data).data):
        raise InputError("a talk runs no recogniser; save the recording's dialog from the app, and name that")
    return read_bytes(data, name, ReadOptions(format=format))


def _with_setting(cue: Cue, key: str, value: str, models: Collection[str]) -> Cue:
    if key == "model":
        names, name = {_bare(each): each for each in reversed(list(models))}, _bare(value)
        if value.lower().endswith(".safetensors") and name not in names:
            raise InputError(f"to use a model file, drop it on the app, or give the command --model {value}")
        _check_among(name, names, "model")
        return replace(cue, model=names[name])
    if key == "threshold":
        return replace(cue, threshold=float(value.replace(",", ".")))
    if cue.dialog is None:
        raise InputError(f"{key}: needs a dialog beside it")
    if key == "turn":
        if int(value) > len(cue.dialog.turns):
            raise InputError(f"there is no turn {value}: the dialog has {len(cue.dialog.turns)}")
        return replace(cue, turn=int(value) - 1)
    for index, step in enumerate(cue.dialog.turns[cue.turn].cnet.steps):
        for arc in step.hypotheses:
            if _alike(arc.word, value):
                return replace(cue, selection=Selection(index, arc.id))
    raise InputError(f"turn {cue.turn + 1} has no word {quoted(value)}")


def _bare(model: str) -> str:
    """The same for a model's name in the picker and for its file's."""
    return Path(model).name.lower().removesuffix(" (uploaded)").removesuffix(".safetensors").replace(" ", "-")


def _speaks(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _alike(first: str, second: str) -> bool:
    return first.casefold().replace("’", "'") == second.casefold().replace("’", "'")


def _check_among(name: str, names: Collection[str], kind: str) -> None:
    if name not in names:
        near = get_close_matches(name[:50], names, 1)
        advice = f"did you mean {near[0]}?" if near else f"there are {', '.join(names)}"
        raise InputError(f"there is no {kind} {quoted(name)}; {advice}")
