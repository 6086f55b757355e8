"""A view as a token, `VERSION.ORIGINAL.CHANGES`, with the parts of stored.py."""

import zlib
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import msgspec
from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.history import History, Version
from demo.workspace.session import File, Session
from demo.workspace.stored import DAMAGED, Changes, Original, pack, unpack
from demo.workspace.view import View
from tracker.errors import InputError, quoted
from tracker.limits import Limit
from tracker.model.sendable import sendable

VERSIONS = ("1", "2", "3")
TOKEN_LENGTH = Limit(150_000, "characters in a link")
PART_BYTES = Limit(500_000, "bytes in a link's dialog, after decompression")

PARAMETER = "view"
# Servers and proxies refuse long queries, so a longer token goes after "#", which browsers do not send.
LONGEST_IN_QUERY = 4000
IN_FRAGMENT = "long-"


def token_of(view: View, *, with_original: bool = False) -> str | None:
    """None if it does not fit. What was edited away goes along only if asked, or if it is an example's."""
    if not with_original and view.original not in resources.examples():
        view = replace(view, original=view.dialog, origins=tuple(range(len(view.origins))))
    view = replace(view, interventions=sendable(view.interventions, [view.dialog]))
    parts = [msgspec.msgpack.encode(each) for each in (Original.of(view.original), Changes.of(view))]
    if max(map(len, parts)) > PART_BYTES.most:
        return None
    token = ".".join([VERSIONS[-1], *(pack(msgspec.Raw(each)) for each in parts)])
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
    if version not in VERSIONS and version.isdecimal() and parts:
        raise InputError(f"it has version {quoted(version)}, and needs a newer release of cnet-tracker")
    if version not in VERSIONS or len(parts) != 2:
        raise InputError(DAMAGED)
    original = unpack(parts[0], Original, PART_BYTES).read()
    return unpack(parts[1], Changes, PART_BYTES).read(original)


def open_token(session: Session, token: str) -> str:
    """Show a token's view, and return what the user should be told, if anything."""
    try:
        view = read_token(token)
        sent = History(view.original)
        sent.record(Version(view.dialog, view.origins))
        history = session.admit(sent, "from a link")
        original, (dialog, origins) = history.original.dialog, history.current
        notice = session.restore(replace(view, original=original, dialog=dialog, origins=origins))
    except InputError as error:
        return f"This link cannot be opened: {error}. Here is {quoted(session.dialog.id)} instead."
    if not history.is_touched and not session.is_listed(original):
        session.files.append(File("", (original,)))
    return notice or f"It is named {quoted(dialog.id)}, apart from your own." * (dialog.id != view.dialog.id)
