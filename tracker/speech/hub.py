"""Finding a Whisper or CTC model on this computer, and downloading one from Hugging Face."""

import io
import json
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tracker.errors import InputError, quoted
from tracker.progress import reporting

_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
# Never pickled weights, nor code.
_SETTINGS = ["*.json", "merges.txt", "vocab.txt", "*.model"]
_WEIGHTS = ["model.safetensors", "model-*-of-*.safetensors"]


@dataclass(frozen=True)
class Download:
    """What a model still lacks on this computer: each file's name and size in bytes."""

    name: str
    files: tuple[tuple[str, int], ...]

    @classmethod
    def of(cls, name: str) -> "Download":
        """Asks the hub, but fetches only the model's description, to see that it is a recogniser."""
        _check_name(name)
        from huggingface_hub import hf_hub_download, snapshot_download

        with _reaching(name):
            _check_kind(Path(hf_hub_download(name, "config.json", tqdm_class=_counter([]))).parent, name)
            files = snapshot_download(
                name,
                allow_patterns=_SETTINGS + _WEIGHTS,
                ignore_patterns="*/*",
                dry_run=True,
                tqdm_class=_counter([]),
            )
        if not any(each.filename.endswith(".safetensors") for each in files):
            raise InputError(f"{name}: it has no weights in safetensors, and pickled ones are never loaded")
        lacking = ((each.filename, each.file_size or 0) for each in files if each.will_download)
        # The weights come last, so that a model with weights is whole.
        return cls(name, tuple(sorted(lacking, key=lambda pair: pair[0].endswith(".safetensors"))))

    @property
    def size(self) -> str:
        return f"{sum(size for _, size in self.files) / 1e6:,.0f} MB"

    def run(self) -> None:
        """Progress is reported on this thread, whichever threads the hub's client uses."""
        from huggingface_hub import hf_hub_download

        arrived: list[float] = []
        total = max(sum(size for _, size in self.files), 1)
        worker = ThreadPoolExecutor(1)
        try:
            with reporting(f"Downloading {self.name} ({self.size})", total) as reach:
                for file, _ in self.files:
                    job = worker.submit(hf_hub_download, self.name, file, tqdm_class=_counter(arrived))
                    while wait([job], timeout=0.2).not_done:
                        reach(min(sum(arrived), total))
                    with _reaching(self.name):
                        job.result()
        finally:
            worker.shutdown(wait=False)


def download(name: str) -> None:
    Download.of(name).run()


def local_folder(name: str) -> Path | None:
    """The folder that `name` is, or that holds the whole download of that name. It never uses the network."""
    with suppress(OSError, RuntimeError):
        if (folder := Path(name).expanduser()).is_dir():
            return folder
    _check_name(name)
    from huggingface_hub import try_to_load_from_cache

    with _reaching(name):
        config = try_to_load_from_cache(name, "config.json")
    return Path(config).parent if isinstance(config, str) and _has_weights(Path(config).parent) else None


def model_folder(name: str, fetch: Callable[[str], object] | None) -> Path:
    if local_folder(name) is None and fetch:
        fetch(name)
    if (folder := local_folder(name)) is None:
        raise InputError(f"the recogniser {name} has not been downloaded")
    _check_kind(folder, name)
    if not _has_weights(folder):
        raise InputError(f"{name}: it has no model.safetensors, and pickled weights are never loaded")
    return folder


def is_whisper(folder: Path) -> bool:
    return _config(folder).get("model_type") == "whisper"


def _has_weights(folder: Path) -> bool:
    shards = list(folder.glob(_WEIGHTS[1]))
    return (folder / _WEIGHTS[0]).is_file() or any(
        each.stem.endswith(f"-{len(shards):05}") for each in shards
    )


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"the recogniser {quoted(name)} is not pocketsphinx, a folder, "
            "or a Hugging Face name such as openai/whisper-base"
        )


def _config(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _check_kind(folder: Path, name: str) -> None:
    if not (config := _config(folder)):
        raise InputError(f"{name}: it has no readable config.json, so it is not a transformers model")
    if not is_whisper(folder) and "ForCTC" not in str(config.get("architectures")):
        raise InputError(f"{name}: this is a {quoted(config.get('model_type'))} model, not Whisper or CTC")


def _counter(arrived: list[float]) -> Any:
    """A progress bar that draws nothing, and adds each piece's size to a list."""
    from tqdm import tqdm

    class Counter(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, name: str = "", **options: Any) -> None:
            super().__init__(*arguments, **options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            arrived.append(n or 0)

    return Counter


@contextmanager
def _reaching(name: str) -> Iterator[None]:
    from huggingface_hub import errors

    try:
        yield
    except InputError:
        raise
    except (errors.RepositoryNotFoundError, errors.RemoteEntryNotFoundError, errors.HFValidationError):
        raise InputError(f"{name}: there is no such folder, nor a public model on Hugging Face") from None
    except Exception as error:  # The client passes on the errors of whichever HTTP library it uses.
        status = getattr(getattr(error.__cause__ or error, "response", None), "status_code", None)
        cause = f"Hugging Face answers with error {status}" if status else "Hugging Face cannot be reached"
        if isinstance(error, OSError) and error.strerror and error.filename:
            cause = f"{error.filename}: {error.strerror.lower()}"
        raise InputError(f"{name} is not on this computer, and cannot be downloaded: {cause}") from None
