"""The command table. A command is a function, and its annotations are the types of the browser's fields."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import msgspec

from demo.workspace.session import Session
from tracker.errors import InputError

LONGEST_TEXT = 20_000

Command = Mapping[str, Any]
_Function = TypeVar("_Function", bound=Callable[..., None])

TABLE: dict[str, tuple[Callable[..., None], type[msgspec.Struct]]] = {}


def browser_command(function: _Function) -> _Function:
    """Enter `function(session, …)` under its own name. `value` is what the input that sent it held."""
    name, (_, *parameters) = function.__name__, inspect.signature(function).parameters.values()
    if name in TABLE and TABLE[name][0].__module__ != function.__module__:
        raise ValueError(f"two commands are named {name}")
    fields = [
        (each.name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
        for each in parameters
    ]
    TABLE[name] = function, msgspec.defstruct(name, fields)
    return function


def handle(session: Session, command: Command) -> None:
    """A refused command changes nothing, and leaves its reason in `session.message`."""
    with session.acting(keep_message=bool(command.get("unasked"))):
        if isinstance(text := command.get("value"), str):
            if len(text) > LONGEST_TEXT:
                raise InputError(f"that is more than {LONGEST_TEXT:,} characters; open it as a file instead")
            command = {**command, "value": text.strip()}
        try:
            function, fields = TABLE[command["do"]]
            arguments = msgspec.convert(command, fields, strict=False)
        except (KeyError, msgspec.ValidationError):
            raise InputError("the app does not understand that; reload the page") from None
        function(session, **msgspec.structs.asdict(arguments))
