"""The function that a user names as `FILE.py:FUNCTION`."""

import importlib.util
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from tracker.dialog import Dialog
from tracker.errors import InputError, quoted
from tracker.phrasing import shortened

_OUR_FOLDER = Path(__file__).parent


def names_code(spec: str) -> bool:
    return spec.endswith(".py") or spec.rpartition(":")[0].endswith(".py")


def function_named(spec: str) -> Callable[[Dialog], Any]:
    """What it prints goes to standard error, since standard output is for results."""
    file, _, name = spec.rpartition(":")
    if spec.endswith(".py"):
        raise InputError(f"name the function too, as in {spec}:track", file=spec)
    path = Path(file).expanduser().resolve()
    found = importlib.util.spec_from_file_location(f"_rival_{path.stem}", path)
    if not (path.is_file() and found and found.loader):
        raise InputError("there is no such file", file=file)
    module = sys.modules[found.name] = importlib.util.module_from_spec(found)
    sys.path.append(str(path.parent))  # It may import the files beside it.
    try:
        with redirect_stdout(sys.stderr):
            found.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise InputError(f"loading it {raised(error)}", file=file) from error
    if not callable(function := getattr(module, name, None)):
        own = [key for key, each in vars(module).items() if getattr(each, "__module__", "") == found.name]
        raise InputError(f"it has no function {quoted(name)}; it has {', '.join(own) or 'none'}", file=file)

    def track(dialog: Dialog) -> Any:
        with redirect_stdout(sys.stderr):
            return function(dialog)

    return track


def raised(error: BaseException) -> str:
    """With the last line that ran in the user's own file."""
    frames = [
        each
        for each in traceback.extract_tb(error.__traceback__)
        if Path(each.filename).parent != _OUR_FOLDER and not each.filename.startswith("<frozen")
    ]
    own = [each for each in frames if each.filename == frames[0].filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return f"raised {type(error).__name__}: {shortened(str(error), 300)}{where}"
