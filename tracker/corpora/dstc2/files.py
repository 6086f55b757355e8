"""The corpus's files, whether in the official archives or unpacked."""

import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from tracker.errors import InputError
from tracker.progress import reporting, watched

ARCHIVES = {"dstc2_traindev.tar.gz": ("train", "dev"), "dstc2_test.tar.gz": ("test",)}
SPLITS = ("train", "dev", "test")
ONTOLOGY = "ontology_dstc2.json"

# The largest real file has about 3 MB.
_LARGEST_FILE = 64 << 20


def list_name(split: str) -> str:
    return f"dstc2_{split}.flist"


def locate(folder: Path) -> dict[str, Path]:
    """For each split that is present, its archive or the root of its unpacked files."""
    found = {
        split: folder / name
        for name, splits in ARCHIVES.items()
        for split in splits
        if (folder / name).is_file()
    }
    for split in SPLITS:
        pattern = f"scripts/config/{list_name(split)}"
        for flist in (*folder.glob(pattern), *sorted(folder.glob(f"*/{pattern}"))):
            # Each archive can carry lists of calls that only the other one holds.
            if any((flist.parents[2] / "data" / call).is_dir() for call in _calls(flist)[:1]):
                found.setdefault(split, flist.parents[2])
    return {split: found[split] for split in SPLITS if split in found}


def contents(source: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    """Every JSON file and list of calls, in no particular order."""
    try:
        yield from (_unpacked if source.is_dir() else _archived)(source)
    except (tarfile.TarError, EOFError, zlib.error, OSError) as error:
        raise InputError(f"it is damaged or cut off ({error})") from None


def _calls(flist: Path) -> list[str]:
    return flist.read_text("utf-8", "replace").split()


def _unpacked(root: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    paths = [*root.glob("scripts/config/*dstc2*"), *root.glob("data/*/*/*.json")]
    for path in watched(paths, "Reading DSTC2"):
        yield PurePosixPath(path.relative_to(root).as_posix()), path.read_bytes()


def _archived(path: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    with (
        path.open("rb") as file,
        tarfile.open(fileobj=file, mode="r:gz") as archive,
        reporting("Reading DSTC2", path.stat().st_size) as reach,
    ):
        for member in archive:
            if not member.isfile() or not member.name.endswith((".json", ".flist")):
                continue
            if member.size > _LARGEST_FILE:
                raise InputError(f"{member.name} is larger than {_LARGEST_FILE >> 20} MB")
            reach(file.tell())
            if content := archive.extractfile(member):
                yield PurePosixPath(member.name), content.read()
