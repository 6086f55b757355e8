"""A talk with the files that it names, as plain data: from a folder, from an upload, and back to a file."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path, PurePosixPath, PureWindowsPath

from demo.workspace.session import Extra
from tracker.errors import InputError, in_file, quoted
from tracker.formats import Source
from tracker.limits import Limit

TALK = "talk"
TEXT = Limit(500_000, "characters in a talk")
BYTES = Limit(40_000_000, "bytes in a talk's pictures and dialogs")
FILES = Limit(2_000, "files with a talk")
STOCK = Path(__file__).with_name("stock.md")
_SUFFIXES = (".md", ".markdown")

Fetch = Callable[[str], bytes]


def fetch_from(talk: Extra) -> Fetch:
    def fetch(path: str) -> bytes:
        """Files that were dropped on the app have lost their folders."""
        for name in (path, PurePosixPath(path).name):
            if name in files:
                return files[name]
        raise InputError(f"there is no file {quoted(path)} with the talk; drop it on the app")

    files = dict(talk.more)
    return fetch


def saved(talk: Extra, named: Mapping[str, bytes]) -> bytes:
    """With `named` files it is a zip, which has each where the talk looks."""
    if not named:
        return talk.data
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in {talk.name: talk.data, **named}.items():
            archive.writestr(path, data)
    return content.getvalue()


def text_of(source: Source) -> str:
    with in_file(source.name):
        TEXT.check(len(source.data) // 4)
        return source.text if source.data else ""


def inside(path: str) -> str:
    """The path in one spelling. A talk may come from someone else, so it reaches nothing outside."""
    if ":" in path[2:] or path.startswith("//"):
        raise InputError(f"a talk loads nothing from the network; save {quoted(path)} in its folder")
    parsed = PureWindowsPath(path)
    if parsed.anchor or ".." in parsed.parts:
        raise InputError(f"{quoted(path)} is outside the talk's folder; copy it there")
    return parsed.as_posix()


def from_folder(folder: Path) -> Fetch:
    def fetch(path: str) -> bytes:
        try:
            found = (folder / path).resolve()
            if not found.is_relative_to(folder.resolve()):
                raise InputError(f"{quoted(path)} is a link that leaves the talk's folder")
            if found.is_file():
                BYTES.check(found.stat().st_size)
                return found.read_bytes()
        except InputError:
            raise
        except (OSError, ValueError, RuntimeError):
            raise InputError(f"{quoted(path)} cannot be read") from None
        raise InputError(f"there is no file {quoted(path)} in the talk's folder")

    return fetch


def is_talk(name: str, data: bytes) -> bool:
    """A workbook is a zip too, so the name decides. A dialog that was only named .md stays a dialog."""
    if name.lower().endswith(_SUFFIXES):
        return b"---" in data or b"```" in data or not re.search(rb"(?im)^\s*(user|usr)\s*:", data)
    return name.lower().endswith(".zip") and data.startswith(b"PK")


def is_picture(name: str) -> bool:
    return name.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg"))


def from_uploads(uploads: Sequence[tuple[str, bytes]]) -> Extra:
    """One Markdown file and the files that it names, loose or zipped."""
    files: dict[str, bytes] = {}
    for name, data in uploads:
        with in_file(name):
            files |= _unzipped(data) if name.lower().endswith(".zip") else {name: data}
            BYTES.check(sum(map(len, files.values())))
    talks = [name for name in files if name.lower().endswith(_SUFFIXES)]
    if len(talks) > 1:
        talks = [name for name in talks if PurePosixPath(name).stem.lower() != "readme"]
    if len(talks) != 1:
        raise InputError(f"a talk is one Markdown file, and these files have {len(talks) or 'none'}")
    path = PurePosixPath(talks[0])
    text = text_of(Source(path.name, files.pop(talks[0])))
    others = ((name.removeprefix(f"{path.parent}/"), data) for name, data in files.items())
    return Extra(TALK, path.name, text.encode(), tuple(others))


def _unzipped(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # macOS adds a hidden twin of each file.
            members = [
                each for each in archive.infolist() if not each.is_dir() and "/._" not in each.filename
            ]
            FILES.check(len(members))
            BYTES.check(sum(each.file_size for each in members))
            return {each.filename: archive.open(each).read(each.file_size) for each in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, UnicodeError):
        raise InputError("this zip is damaged, or has a password") from None
