"""Fetching the official archives."""

import http.client
import urllib.request
from collections.abc import Callable
from pathlib import Path

from tracker.corpora.dstc2.calls import parse_splits
from tracker.corpora.dstc2.files import ARCHIVES
from tracker.errors import InputError
from tracker.storage import download_folder, replacing

OFFICIAL_URL = "https://github.com/matthen/dstc/releases/download/v1"

Progress = Callable[[str, int, int | None], None]


def download(
    folder: Path | None = None, on_progress: Progress | None = None, base_url: str = OFFICIAL_URL
) -> Path:
    """Fetch the archives that `folder` lacks. `on_progress` hears a name, the bytes so far and the total."""
    folder = folder or download_folder()
    for name, splits in ARCHIVES.items():
        if (folder / name).exists():
            continue
        url = f"{base_url.rstrip('/')}/{name}"
        try:
            with replacing(folder / name) as partial:
                _fetch(url, partial, name, on_progress)
                # Copies of the corpus are packed in different ways, so there is no checksum to compare.
                parse_splits(partial, list(splits), lambda done: None)
        except (OSError, http.client.HTTPException, ValueError) as error:
            raise InputError(f"{url} could not be downloaded: {error}") from None
    return folder


def _fetch(url: str, path: Path, name: str, on_progress: Progress | None) -> None:
    with urllib.request.urlopen(url, timeout=30) as response, path.open("wb") as file:
        total = int(response.headers.get("Content-Length", 0)) or None
        while chunk := response.read(1 << 18):
            file.write(chunk)
            if on_progress:
                on_progress(name, file.tell(), total)
        if total and file.tell() < total:
            raise InputError(f"the connection closed after {file.tell():,} of {total:,} bytes")
