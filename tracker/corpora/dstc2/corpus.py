"""DSTC2 by split and by dialog, through a cache that spares parsing 895 MB of JSON each time."""

import contextlib
import hashlib
import os
import threading
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from tracker.beliefs import Ontology
from tracker.corpora.dstc2 import files
from tracker.corpora.dstc2.calls import Call, Split, parse_splits
from tracker.corpora.inputs import Input, from_transcripts
from tracker.corpora.scoring import Counted
from tracker.dialog import Dialog
from tracker.errors import InputError, at, quoted
from tracker.progress import watched
from tracker.storage import cache_folder, download_folder, write_whole

# Raise this when parsing or alignment changes, so that old caches are left unread.
_CACHE_VERSION = 3


class _ScheduleOnly(Struct, array_like=True):
    dialog: Raw
    live: Raw
    schedule: tuple[Counted, ...]


class Corpus:
    """With no `folder`, it is the one in `$DSTC2_DIR`, or else the downloaded one."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = Path(folder or _default_folder())
        self._sources = files.locate(self.folder)
        self._loaded: dict[tuple[str, Input], Split] = {}
        self._lock = threading.RLock()
        if not self._sources:
            raise InputError(
                f"{self.folder}: DSTC2 is not here. Expected {' and '.join(files.ARCHIVES)}, or their "
                "unpacked data and scripts folders. `cnet-tracker download` fetches them"
            )

    @property
    def splits(self) -> tuple[str, ...]:
        return tuple(self._sources)

    @property
    def ontology(self) -> Ontology:
        if ontology := self._split("train").ontology:
            return ontology
        raise InputError(f"{self._sources['train']}: {files.ONTOLOGY} is missing")

    def ids(self, split: str) -> list[str]:
        return list(self._split(split).calls)

    def dialog(self, id: str, split: str | None = None) -> Dialog:
        """Naming the split spares loading the others."""
        for each in [split] if split else self.splits:
            if (encoded := self._split(each).calls.get(id)) is not None:
                return msgspec.msgpack.decode(encoded, type=Call).dialog
        raise InputError(f"DSTC2 has no dialog {quoted(id)}")

    def dialogs(self, split: str, input: Input = Input.CNET) -> list[Dialog]:
        return list(self.stream(split, input))

    def stream(self, split: str, input: Input = Input.CNET) -> Iterator[Dialog]:
        """Labelled dialogs, one at a time. The 1-best input is the cnet: cleaning takes its best path."""
        if input in (Input.NBEST, Input.FUSED):
            encoded = self._split(split, input).calls.values()
            return (msgspec.msgpack.decode(each, type=Dialog) for each in encoded)
        dialogs = (call.dialog for call in self.calls(split))
        return map(from_transcripts, dialogs) if input is Input.TRANSCRIPT else dialogs

    def calls(self, split: str) -> Iterator[Call]:
        return (msgspec.msgpack.decode(each, type=Call) for each in self._split(split).calls.values())

    def schedules(self, split: str) -> list[tuple[Counted, ...]]:
        encoded = self._split(split).calls.values()
        return [msgspec.msgpack.decode(each, type=_ScheduleOnly).schedule for each in encoded]

    def _split(self, split: str, input: Input = Input.CNET) -> Split:
        if split not in self._sources:
            raise InputError(f"{self.folder} has no {quoted(split)} split; it has {', '.join(self.splits)}")
        with self._lock:
            if (split, input) not in self._loaded:
                if cached := _read_cache(self._cache_path(split, input)):
                    self._loaded[split, input] = cached
                else:
                    self._build(split, input)
            return self._loaded[split, input]

    def _build(self, split: str, input: Input) -> None:
        source = self._sources[split]
        if input is Input.CNET:
            with at(str(source)):
                built = parse_splits(source, [name for name, path in self._sources.items() if path == source])
        else:
            built = {split: self._align(split, input)}
        for name, content in built.items():
            self._loaded[name, input] = content
            # With nowhere to write, the corpus still opens; it is only parsed again next time.
            with contextlib.suppress(OSError):
                _write_cache(self._cache_path(name, input), content)

    def _align(self, split: str, input: Input) -> Split:
        aligned: dict[str, Raw] = {}
        for encoded in watched(self._split(split).calls.values(), f"Aligning the n-best lists of {split}"):
            call = msgspec.msgpack.decode(encoded, type=Call)
            dialog = call.fused() if input is Input.FUSED else call.from_nbest()
            aligned[dialog.id] = Raw(msgspec.msgpack.encode(dialog))
        return Split(aligned, None)

    def _cache_path(self, split: str, input: Input) -> Path:
        source = self._sources[split].resolve()
        status = (source / "scripts/config" / files.list_name(split) if source.is_dir() else source).stat()
        key = hashlib.sha256(repr((_CACHE_VERSION, source, status.st_size, status.st_mtime_ns)).encode())
        return cache_folder() / f"dstc2-{split}-{input}-{key.hexdigest()[:16]}.msgpack"


def _write_cache(path: Path, content: Split) -> None:
    data = msgspec.msgpack.encode(content)
    write_whole(path, zlib.crc32(data).to_bytes(4) + data)


def _read_cache(path: Path) -> Split | None:
    """None if it is missing or damaged. The calls are decoded later, so a checksum has to vouch for them."""
    try:
        data = memoryview(path.read_bytes())
        is_whole = zlib.crc32(data[4:]).to_bytes(4) == data[:4]
        return msgspec.msgpack.decode(data[4:], type=Split) if is_whole else None
    except (OSError, msgspec.DecodeError):
        return None


def _default_folder() -> Path:
    return Path(os.environ.get("DSTC2_DIR") or download_folder())


def find_corpus() -> Corpus | None:
    """The corpus in `$DSTC2_DIR`, or else the downloaded one."""
    for folder in (_default_folder(), download_folder()):
        if files.locate(folder):
            return Corpus(folder)
    return None
