"""Where the project keeps things, and writing files whole or not at all."""

import errno
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("CNET_TRACKER_CACHE") or platformdirs.user_cache_path("cnet-tracker"))


def download_folder() -> Path:
    return platformdirs.user_data_path("cnet-tracker") / "dstc2"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path, which becomes `path` if the block finishes and vanishes if not.

    A link stays a link, and a file keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name[:50]}.{uuid.uuid4().hex[:8]}.part")
    try:
        yield partial
        if target.is_file():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    """A failure leaves an earlier file as it was, and names `path`."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or a device, such as /dev/stdout, is not ours to replace.
            path.write_bytes(data)
            return
        with replacing(path) as partial, partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise OSError(error.errno, f"cannot be written: {cause}", str(path)) from None
