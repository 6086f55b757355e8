"""A view as a token, `VERSION.ORIGINAL.CHANGES`. The two parts are MessagePack, zlib and URL-safe base64."""

import base64
import zlib
from collections.abc import Mapping
from typing import TypeVar
from urllib.parse import urlencode, urlsplit

import msgspec
from msgspec.structs import replace

from demo.workspace import version1, version2
from demo.workspace.session import Session
from demo.workspace.view import View
from tracker.dialog import Dialog
from tracker.errors import InputError, quoted
from tracker.limits import Limit

VERSION = "2"
TOKEN_LENGTH = Limit(150_000, "characters in a link")
PART_BYTES = Limit(500_000, "bytes in a link's dialog, after decompression")

PARAMETER = "view"
# Servers and proxies refuse long queries, so a longer token goes after "#", which browsers do not send.
LONGEST_IN_QUERY = 4000
IN_FRAGMENT = "long-"

DAMAGED = "it is damaged or cut short"
_Part = TypeVar("_Part")


class LinkWriter:
    """Remembers the packed original, so that an edit packs only the turns that it changed."""

    def __init__(self) -> None:
        self._original: tuple[Dialog, str | None] | None = None

    def token(self, view: View) -> str | None:
        """None if the view does not fit in a link."""
        if self._original is None or self._original[0] is not view.original:
            self._original = (view.original, pack(version1.original_of(view.original)))
        original = self._original[1]
        if original is None or (changes := pack(version2.changes_of(view))) is None:
            return None
        token = f"{VERSION}.{original}.{changes}"
        return token if len(token) <= TOKEN_LENGTH.most else None


def link(page_url: str, token: str, parameters: Mapping[str, str] | None = None) -> str:
    """The checksum makes a browser load a long link that differs from its address only after the "#"."""
    page, is_long = urlsplit(page_url), len(token) > LONGEST_IN_QUERY
    value = f"{IN_FRAGMENT}{zlib.crc32(token.encode()):x}" if is_long else token
    query = urlencode({**(parameters or {}), PARAMETER: value})
    return page._replace(path=page.path or "/", query=query, fragment=token * is_long).geturl()


def read_token(token: str) -> View:
    TOKEN_LENGTH.check(len(token))
    # Mail and chat programs break long lines, and take a sentence's last mark for part of the link.
    version, *parts = "".join(token.split()).rstrip(".,;:!?)>\"'").split(".")
    if version not in ("1", VERSION) and version.isdecimal() and parts:
        raise InputError(f"it has version {quoted(version)}, and needs a newer release of cnet-tracker")
    if version not in ("1", VERSION) or len(parts) != 2:
        raise InputError(DAMAGED)
    original = version1.dialog_of(unpack(parts[0], version1.Original))
    if version == "1":
        return version1.view_of(original, unpack(parts[1], version1.Changes))
    return version2.view_of(original, unpack(parts[1], version2.Changes))


def open_token(session: Session, token: str) -> str:
    """Show a token's view, and return what the user should be told, if anything.

    The model is only ever looked up among the names on offer, so a link cannot point at a file.
    """
    try:
        view = read_token(token)
        return " ".join(filter(None, (_make_room(session, view), show_view(session, view))))
    except InputError as error:
        return f"This link cannot be opened: {error}. Here is {quoted(session.dialog.id)} instead."


def _make_room(session: Session, view: View) -> str:
    """Two people's dialogs often have one original: an example, or the empty "My dialog 1"."""
    if session.edited(view.original) in (view.original, view.dialog):
        return ""
    own = session.set_aside(view.original)
    return f"Your own version of this dialog is in the picker as {quoted(own.id)}."


def show_view(session: Session, view: View) -> str:
    if view.model in session.model_names:
        session.restore(view)
        return ""
    session.restore(replace(view, model=session.model_name, member=0))
    return f"The model {quoted(view.model)} is not here. These beliefs are {session.model_name}’s."


def pack(part: object, limit: Limit = PART_BYTES) -> str | None:
    """None if `unpack` would refuse it."""
    data = msgspec.msgpack.encode(part)
    if len(data) > limit.most:
        return None
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def unpack(text: str, kind: type[_Part], limit: Limit = PART_BYTES) -> _Part:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(base64.urlsafe_b64decode(text + "=="), limit.most + 1)
        if stream.eof and len(data) <= limit.most:
            return msgspec.msgpack.decode(data, type=kind)
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise InputError(DAMAGED) from None
    limit.check(len(data))
    raise InputError(DAMAGED)
