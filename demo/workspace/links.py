"""A view as a token: the version, a full stop, and the packed original, edits and view."""

import zlib
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import msgspec
from msgspec.structs import replace

from demo.workspace import resources
from demo.workspace.history import History, Version
from demo.workspace.older import Changes, Original
from demo.workspace.session import File, Session
from demo.workspace.stored import DAMAGED, Edits, checked, pack, unpack
from demo.workspace.view import View
from tracker.dialog import Dialog
from tracker.errors import InputError, quoted
from tracker.limits import Limit
from tracker.model.sendable import sendable

VERSION = "3"
TOKEN_LENGTH = Limit(150_000, "characters in a link")
UNPACKED = Limit(1_000_000, "bytes in a link, after decompression")

PARAMETER = "view"
# Servers and proxies refuse long queries, so a longer token goes after "#", which browsers do not send.
LONGEST_IN_QUERY = 4000
IN_FRAGMENT = "long-"


def token_of(view: View, *, with_original: bool = False) -> str | None:
    """None if it does not fit. What was edited away goes along only if asked, or if it is an example's."""
    original, version = view.original, Version(view.dialog, view.origins)
    if not with_original and original not in resources.examples():
        original, version = view.dialog, History(view.dialog).current
    view = replace(view.on(), interventions=sendable(view.interventions, [view.dialog]))
    data = msgspec.msgpack.encode((original, Edits.of(original, version), view))
    if len(data) > UNPACKED.most:
        return None
    token = f"{VERSION}.{pack(msgspec.Raw(data))}"
    return token if len(token) <= TOKEN_LENGTH.most else None


def address_of(token: str | None) -> tuple[str | None, str]:
    """Its parameter and fragment. The checksum makes a browser load a link that differs only in the last."""
    if token is None or len(token) <= LONGEST_IN_QUERY:
        return token, ""
    return f"{IN_FRAGMENT}{zlib.crc32(token.encode()):x}", token


def link(page_url: str, token: str, parameters: Mapping[str, str] | None = None) -> str:
    page, (value, fragment) = urlsplit(page_url), address_of(token)
    query = urlencode({**(parameters or {}), PARAMETER: value})
    return page._replace(path=page.path or "/", query=query, fragment=fragment).geturl()


def read_token(token: str) -> View:
    TOKEN_LENGTH.check(len(token))
    # Mail and chat programs break long lines, and take a sentence's last mark for part of the link.
    version, *parts = "".join(token.split()).rstrip(".,;:!?)>\"'").split(".")
    if (version, len(parts)) == (VERSION, 1):
        original, edits, view = unpack(parts[0], tuple[Dialog, Edits, View], UNPACKED)
        return view.on(checked(original), edits.read(original))
    if version in ("1", "2") and len(parts) == 2:
        original = unpack(parts[0], Original, UNPACKED).read()
        return unpack(parts[1], Changes, UNPACKED).read(original)
    if version not in ("1", "2", VERSION) and version.isdecimal() and parts:
        raise InputError(f"it has version {quoted(version)}, and needs a newer release of cnet-tracker")
    raise InputError(DAMAGED)


def open_token(session: Session, token: str) -> str:
    """Show a token's view, and return what the user should be told, if anything."""
    try:
        view = read_token(token)
        sent = History(view.original)
        sent.record(Version(view.dialog, view.origins))
        history = session.admit(sent, "from a link")
        original, name = history.original.dialog, history.current.dialog.id
        notice = session.restore(view.on(original, history.current))
    except InputError as error:
        return f"This link cannot be opened: {error}. Here is {quoted(session.dialog.id)} instead."
    if not history.is_touched and not session.is_listed(original):
        session.files.append(File("", (original,)))
    return notice or f"It is named {quoted(name)}, apart from your own." * (name != view.dialog.id)
