"""The text notation, for typing and pasting: `system:` and `user:` lines."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from tracker import limits
from tracker.dialog import Act, Cnet, Dialog, Times, Turn
from tracker.dialog.acts import format_acts
from tracker.errors import InputError, at, quoted
from tracker.formats.core import BRING_IN, UNSTATED_ACTS, Evidence, Format, Job, Source, Writer
from tracker.formats.core.labels import (
    format_goals,
    format_requests,
    one_each,
    parse_goals,
    parse_requests,
    read_acts,
)
from tracker.formats.core.notation import STRING, format_cnet, parse_cnet, quote, unquote
from tracker.formats.core.numbers import NUMBER, number, written
from tracker.formats.core.plain import fault_of, likeness, shared_column
from tracker.formats.core.sounds import without_sounds
from tracker.formats.core.symbols import is_symbol_table

_PREFIXES = ("dialog", "source", "system", "prompt", "user", "times", "transcript", "goals", "requests")
_PREFIX = re.compile(rf"({'|'.join(_PREFIXES)}|sys|usr)\s*+[:：]\s*+", re.IGNORECASE)
_SHORT_PREFIXES = {"sys": "system", "usr": "user"}
_ROLE = re.compile(r"agent|assistant|bot|caller|client|customer|human|operator|(?:speaker|spk)\s?\w*|[abqsu]")
_SPAN = re.compile(rf"({NUMBER})-({NUMBER})")
_GROUP = re.compile(rf"(?<!\S)(?:\((?:{STRING}|[^()]|\(\d++\))*+\)|{STRING}(?!\S))|\([^()|]*+\|[^()]*+\)")
_SCORED = re.compile(rf"[|;]|(?:[^\s(]\s|[^\s(\d][:=])[\s:=]*+{NUMBER}\s?%?\s*+[),/]|\s\d*+[.,]\d")
_ID_FIRST = re.compile(r"[\d_.-]*+[^\W\d_](?:[^\W\d]|[.-])*+\d[\w.-]*+\s++[^\W\d]")
_RUN_ON = re.compile(r"\s((?:dialog|system|user|times|transcript|goals|requests):)\s")
# In Whisper's plain text. Round brackets within a line are a step or an aside.
_DESCRIPTION = re.compile(r"\[[a-zA-Z_-]++ [a-zA-Z_ -]++\]|^\([a-zA-Z-]++ [a-zA-Z -]++\)$|[♪♫][^♪♫]*+[♪♫]")
_NEAR_COPIES = 0.7
_SAMPLE = 1_000


class _Draft:
    """A dialog being read. The system's part waits for the user's line."""

    def __init__(self, id: str) -> None:
        self.id, self.source = id, ""
        self.turns: list[Turn] = []
        self.acts: tuple[Act, ...] | None = None
        self.prompt = ""

    def add(self, prefix: str, text: str) -> None:
        if prefix == "source":
            self.source = _added(self.source, text)
        elif prefix == "system":
            self.acts = (*(self.acts or ()), *read_acts(text))
            limits.ACTS_LENGTH.check(len(self.acts))
        elif prefix == "prompt":
            self.prompt = _added(self.prompt, text)
        elif prefix == "user":
            acts = UNSTATED_ACTS if self.acts is None else self.acts
            self.turns.append(Turn(parse_cnet(text), acts, self.prompt))
            self.acts, self.prompt = None, ""
            limits.TURNS.check(len(self.turns))
        elif not self.turns:
            raise InputError(f"a {prefix}: line belongs after its user: line")
        else:
            self.turns[-1] = _annotated(self.turns[-1], prefix, text)

    def finished(self, job: Job) -> Dialog:
        if self.acts is not None or self.prompt:
            self.add("user", "")
            job.assume("The last system line has no answer, so its turn is empty.")
        return Dialog(self.id, tuple(self.turns), self.source)


def read(job: Job) -> list[Dialog]:
    if job.options.format is None:
        _check_bare_lines(job.source)
    drafts, size = [_Draft(job.source.stem)], 0
    has_prefixes = bool(re.search(r"(?im)^[ \t]*+user:", job.source.text))
    for line_number, line in job.lines(bool, "#"):
        with at(f"line {line_number}"):
            if match := _PREFIX.match(line):
                prefix, text = _SHORT_PREFIXES.get(match[1].lower(), match[1].lower()), line[match.end() :]
            else:
                _check_label(line, has_prefixes)
                prefix, text = "user", _DESCRIPTION.sub(lambda found: without_sounds(found[0], job), line)
            if prefix == "dialog":
                limits.DIALOGS.check(len(drafts))
                drafts.append(_Draft(unquote(text)))
            elif match or text.strip():
                drafts[-1].add(prefix, text)
                size += drafts[-1].turns[-1].cnet.arc_count if prefix == "user" else 0
                limits.FILE_HYPOTHESES.check(size)
    unnamed, *named = (draft.finished(job) for draft in drafts)
    return [unnamed, *named] if unnamed.turns else named


def write(dialogs: Sequence[Dialog]) -> str:
    return "\n".join("".join(f"{line.rstrip()}\n" for line in _dialog_lines(dialog)) for dialog in dialogs)


def _check_label(line: str, has_prefixes: bool = False) -> None:
    """A mistyped prefix or another speaker's name would make a label or their words the user's turn."""
    if label := re.match(r"(\w{1,20}+(?: \d++)?)\s*+[:：]", line.lower()):
        typed = quoted(label[0])
        for meant in get_close_matches(label[1], _PREFIXES, 1, 0.75):
            raise InputError(f"{typed} is no prefix; write {meant}: if that was meant, or else user:")
        if _ROLE.fullmatch(label[1]):
            raise InputError(f"{typed} names a speaker; write user: for the user, and prompt: for others")
        if has_prefixes and re.match(r"[^\W\d]\w*+: ", line):
            raise InputError(f"{typed} is no prefix; write user:, prompt: or, for a remark, #")


def _check_bare_lines(source: Source) -> None:
    """A line with no prefix is a user turn only if it holds nothing but speech and steps."""
    if is_symbol_table(source):
        raise InputError("this is a words.txt, which goes with a file of word ids", "words", "format")
    bare: list[str] = []
    is_marked = is_answer = False
    for line_number, line in source.lines():
        with at(f"line {line_number}"):
            if prefix := _PREFIX.match(line):
                is_marked, is_answer = True, prefix[1].lower() in ("system", "sys")
                if prefix[1].lower() == "user" and (second := _RUN_ON.search(_GROUP.sub("", line))):
                    raise InputError(f"{second[1]} belongs at the start of its own line")
            elif line and is_answer and not line.startswith("#"):
                is_answer = False  # What follows the system's acts is the user's turn, whatever it holds.
            elif line and (not line.startswith("#") or line.startswith("#!")):
                limits.TURNS.check(0 if is_marked else len(bare))
                limits.STEPS.check(len(line) // limits.WORD_LENGTH.most)
                _check_label(line)
                if re.search(r"\([^()|]*+\|", line):
                    # Whoever typed this meant a step, so the notation has the better message.
                    parse_cnet(line)
                bare.append(_GROUP.sub(_as_speech, line).strip())
                limits.STEPS.check(len(bare[-1].split(maxsplit=limits.STEPS.most)))
                is_marked |= bare[-1] != line
                if cause := fault_of(bare[-1]):
                    raise _no_format(source, cause)
    if cause := shared_column(bare[:_SAMPLE]):
        raise _no_format(source, cause)
    if not is_marked and likeness(bare or [""]) >= _NEAR_COPIES:
        cause = "the lines are so alike that they could be an n-best list, or else a dialog's turns"
        raise InputError(cause, "format nbest", "format text")


def _as_speech(group: re.Match[str]) -> str:
    """A step stands for a word, and so does a quoted word among others. A printed tuple does not."""
    if group[0].startswith('"'):
        return group[0] if group[0] == group.string else "word"
    is_step = "|" in group[0] or (_SCORED.search(group[0]) and not re.search(r"""['"],""", group[0]))
    return " word " if is_step else group[0]


def _no_format(source: Source, cause: str) -> InputError:
    if all(map(_ID_FIRST.match, source.head)):
        advice = "If these are transcripts, name that format, or give them with a file of cnets"
        return InputError(f"{cause}. {advice}", "format transcripts", "reference")
    advice = f"The file fits no format. {BRING_IN}, or as lines that start with user:"
    return InputError(f"{cause}. {advice}", "format")


def _added(earlier: str | None, text: str) -> str:
    return f"{earlier} {unquote(text)}" if earlier else unquote(text)


def _annotated(turn: Turn, prefix: str, text: str) -> Turn:
    if prefix == "transcript":
        return replace(turn, transcript=_added(turn.transcript, text))
    if prefix == "goals":
        return replace(turn, goals=one_each([*(turn.goals or ()), *parse_goals(text)]))
    if prefix == "requests":
        return replace(turn, requests=(*(turn.requests or ()), *parse_requests(text)))
    if any(step.times for step in turn.cnet.steps):
        raise InputError("the turn already has its times")
    spans = text.split()
    if len(spans) != len(turn.cnet.steps):
        raise InputError(f"the turn has {len(turn.cnet.steps)} steps, but there are times for {len(spans)}")
    steps = (replace(step, times=_times(span)) for step, span in zip(turn.cnet.steps, spans, strict=True))
    return replace(turn, cnet=Cnet(tuple(steps)))


def _times(span: str) -> Times | None:
    if span == "-":
        return None
    if not (match := _SPAN.fullmatch(span)):
        raise InputError(f"{quoted(span)} is not a start and end in seconds, like 0.2-0.55, or - for none")
    return number(match[1]), number(match[2])


def _free_text(text: str) -> str:
    return text if text.isprintable() and text == text.strip() and not text.startswith('"') else quote(text)


def _dialog_lines(dialog: Dialog) -> Iterator[str]:
    yield f"dialog: {_free_text(dialog.id)}"
    if dialog.source:
        yield f"source: {_free_text(dialog.source)}"
    for index, turn in enumerate(dialog.turns):
        if turn.acts or index == 0:
            yield f"system: {format_acts(turn.acts)}"
        if turn.system_text:
            yield f"prompt: {_free_text(turn.system_text)}"
        yield f"user: {format_cnet(turn.cnet)}"
        if any(times := [step.times for step in turn.cnet.steps]):
            yield "times: " + " ".join("-".join(map(written, span)) if span else "-" for span in times)
        if turn.transcript is not None:
            yield f"transcript: {_free_text(turn.transcript)}"
        if turn.goals is not None:
            yield f"goals: {format_goals(turn.goals)}"
        if turn.requests is not None:
            yield f"requests: {format_requests(turn.requests)}"


_WRITER = Writer(write, "txt", "everything")
FORMAT = Format("text", "Text notation", lambda source: True, read, Evidence.LAST_RESORT, _WRITER)
