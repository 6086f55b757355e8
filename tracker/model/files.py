"""The model file: safetensors weights, with everything else as JSON in the same file's metadata."""

import hashlib
from pathlib import Path
from typing import Annotated

import msgspec
import safetensors.torch
import torch
from msgspec import Meta, Struct
from safetensors import SafetensorError
from torch import Tensor

from tracker.beliefs import DONTCARE, NONE, Ontology
from tracker.dialog.cleaning import Cleaning
from tracker.errors import InputError, in_file, quoted
from tracker.model.catalog import DEFAULT_MODEL, shipped_models, weights_path
from tracker.model.config import NetworkConfig
from tracker.model.model import Model, ModelInfo
from tracker.model.network import Network
from tracker.model.vocabulary import Vocabulary
from tracker.storage import write_whole

FORMAT = "cnet-model"
# Version 2 adds the cleaning's `system_words`, and version 3 its `unread_acts`. The last is written.
VERSIONS = ("1", "2", "3")
LARGEST_FILE = 200 << 20
MOST_MEMBERS = 64
MOST_WORDS = 200_000
MOST_VALUES = 10_000
_LARGEST_MATCH_TABLES = 200_000_000


class _Metadata(Struct):
    format: str = ""
    version: str = ""
    model: str = ""
    checksum: str = ""


class _Header(Struct):
    metadata: _Metadata = msgspec.field(default_factory=_Metadata, name="__metadata__")


class _Description(Struct):
    members: Annotated[tuple[NetworkConfig, ...], Meta(min_length=1, max_length=MOST_MEMBERS)]
    vocabulary: Annotated[tuple[str, ...], Meta(max_length=MOST_WORDS)]
    ontology: Ontology
    cleaning: Cleaning
    info: ModelInfo


def load_model(model: str | Path = DEFAULT_MODEL) -> Model:
    """A shipped model by name, or a model file by path. Each call gives weights of its own."""
    if isinstance(model, str) and model.lower() in shipped_models():
        model = weights_path(model.lower())
    path = Path(model)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        names = ", ".join(shipped_models())
        raise InputError(f"{model}: there is no such file or shipped model; those are {names}") from None
    except OSError as error:
        raise InputError(f"{model}: {error.strerror}") from None
    return model_from_bytes(data, path.name)


def model_from_bytes(data: bytes, name: str) -> Model:
    with in_file(name):
        return _build(name.removesuffix(".safetensors"), *_parse(data))


def model_to_bytes(model: Model) -> bytes:
    """Weights are stored at half precision, which halves the file. They are computed with in float32."""
    if model.interventions:
        raise InputError("a model file holds no interventions; save `model.untouched`")
    weights = {
        f"{index}.{key}": tensor.detach().to("cpu", torch.float16).contiguous()
        for index, member in enumerate(model.members)
        for key, tensor in member.state_dict().items()
    }
    configs = tuple(member.config for member in model.members)
    description = _Description(configs, model.vocabulary.words, model.ontology, model.cleaning, model.info)
    text = msgspec.json.encode(description).decode()
    metadata = _Metadata(FORMAT, VERSIONS[-1], text, _checksum(text, weights))
    return safetensors.torch.save(weights, msgspec.structs.asdict(metadata))


def are_alike(one: Model, other: Model) -> bool:
    """Whether their files would hold the same, whatever their names."""
    first, second = (_metadata_of(model_to_bytes(each.untouched)).checksum for each in (one, other))
    return first == second


def _metadata_of(data: bytes) -> _Metadata:
    return msgspec.json.decode(data[8 : 8 + int.from_bytes(data[:8], "little")], type=_Header).metadata


def save_model(model: Model, path: Path) -> None:
    write_whole(path, model_to_bytes(model))


def _parse(data: bytes) -> tuple[_Description, dict[str, Tensor]]:
    if len(data) > LARGEST_FILE:
        raise InputError(f"a model file can have at most {LARGEST_FILE >> 20} MB")
    try:
        weights = safetensors.torch.load(data)
        metadata = _metadata_of(data)
    except (SafetensorError, msgspec.DecodeError, KeyError, ValueError) as error:
        raise InputError(f"this is not a safetensors file, or it is cut off ({error})") from None
    if metadata.format != FORMAT:
        raise InputError("this safetensors file holds some other model; `cnet-tracker train` makes trackers")
    if metadata.version not in VERSIONS:
        raise InputError(f"model file version {quoted(metadata.version)} needs a newer cnet-tracker")
    halves = all(tensor.dtype == torch.float16 for tensor in weights.values())
    if not halves or metadata.checksum != _checksum(metadata.model, weights):
        raise InputError("the file is damaged: its content does not match its checksum")
    try:
        return msgspec.json.decode(metadata.model, type=_Description), weights
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"the model's description is damaged: {error}") from None


def _build(name: str, description: _Description, weights: dict[str, Tensor]) -> Model:
    vocabulary, ontology = Vocabulary(description.vocabulary), description.ontology
    check_sizes(description.members, vocabulary, ontology)
    members = []
    for index, config in enumerate(description.members):
        prefix = f"{index}."
        own = {
            key.removeprefix(prefix): each.float() for key, each in weights.items() if key.startswith(prefix)
        }
        if not all(tensor.isfinite().all() for tensor in own.values()):
            raise InputError("some weights are infinite or not a number")
        # The embedding is the one layer that a description can make huge, so it is checked before building.
        shape = own["embedding.weight"].shape if "embedding.weight" in own else None
        try:
            if shape != (len(vocabulary), config.embedding):
                raise RuntimeError
            network = Network(config, vocabulary, ontology)
            network.load_state_dict(own)
        except RuntimeError:
            raise InputError(f"the weights of member {index + 1} do not fit its description") from None
        members.append(network.eval().requires_grad_(False))
    return Model(name, tuple(members), vocabulary, ontology, description.cleaning, description.info)


def check_sizes(configs: tuple[NetworkConfig, ...], vocabulary: Vocabulary, ontology: Ontology) -> None:
    """What a model file can hold. Training checks this before it starts."""
    if not ontology.goals or any(values[:2] != (NONE, DONTCARE) for values in ontology.goals.values()):
        raise InputError(f"a model needs a goal slot, and each starts with the values {NONE} and {DONTCARE}")
    if len(vocabulary) > MOST_WORDS or ontology.value_count + len(ontology.requests) > MOST_VALUES:
        raise InputError(f"a model can have at most {MOST_WORDS:,} words and {MOST_VALUES:,} values")
    if (
        sum(each.value_match for each in configs) * len(vocabulary) * ontology.value_count
        > _LARGEST_MATCH_TABLES
    ):
        raise InputError("there are too many words and values for value matching")


def _checksum(description: str, weights: dict[str, Tensor]) -> str:
    digest = hashlib.sha256(description.encode())
    for key in sorted(weights):
        digest.update(weights[key].numpy().tobytes())
    return digest.hexdigest()
