"""Fetching the official archives."""

import http.client
import math
import urllib.request
from pathlib import Path

from tracker.corpora.dstc2.calls import parse_splits
from tracker.corpora.dstc2.files import ARCHIVES
from tracker.errors import InputError
from tracker.progress import reporting
from tracker.storage import download_folder, replacing

OFFICIAL_URL = "https://github.com/matthen/dstc/releases/download/v1"


def download(folder: Path | None = None, base_url: str = OFFICIAL_URL) -> Path:
    """Fetch the archives that `folder` lacks."""
    folder = folder or download_folder()
    for name, splits in ARCHIVES.items():
        if (folder / name).exists():
            continue
        url = f"{base_url.rstrip('/')}/{name}"
        try:
            with replacing(folder / name) as partial:
                _fetch(url, partial, name)
                # Copies of the corpus are packed in different ways, so there is no checksum to compare.
                parse_splits(partial, list(splits))
        except (OSError, http.client.HTTPException, ValueError) as error:
            raise InputError(f"{url} could not be downloaded: {error}") from None
    return folder


def _fetch(url: str, path: Path, name: str) -> None:
    with urllib.request.urlopen(url, timeout=30) as response, path.open("wb") as file:
        total = int(response.headers.get("Content-Length", 0))
        with reporting(f"Downloading {name}", total or math.inf) as reach:
            while chunk := response.read(1 << 18):
                file.write(chunk)
                reach(file.tell())
        if file.tell() < total:
            raise InputError(f"the connection closed after {file.tell():,} of {total:,} bytes")
