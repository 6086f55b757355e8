"""`cnet-tracker download`."""

from pathlib import Path
from typing import Annotated

import typer

from tracker.corpora.dstc2 import download as archives


def download(
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="By default, this user's data folder.")
    ] = None,
    url: Annotated[
        str, typer.Option(help="The address of a folder with the archives.")
    ] = archives.OFFICIAL_URL,
) -> None:
    """Fetch the DSTC2 corpus, and print the folder that holds it."""
    print(archives.download(to, url))
