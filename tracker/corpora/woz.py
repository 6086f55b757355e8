"""Where WOZ 2.0's splits are."""

from pathlib import Path

from tracker.errors import InputError

HOME = "github.com/nmrksic/neural-belief-tracker, under data/woz"


def split_path(folder: Path | None, split: str) -> Path:
    """`split` is train, validate or test. The file may be gzipped."""
    name = f"woz_{split}_en.json"
    for path in (folder / name, folder / f"{name}.gz") if folder else ():
        if path.is_file():
            return path
    raise InputError(f"--woz or $WOZ_DIR must name a folder with {name}. WOZ 2.0 is at {HOME}")
