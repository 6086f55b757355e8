import os
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest
import torch

from tracker import progress
from tracker.speech import POCKETSPHINX, hub
from tracker.speech.recogniser import RECOGNISER_VARIABLE

# Otherwise the default would depend on what this computer has downloaded.
os.environ[RECOGNISER_VARIABLE] = POCKETSPHINX

TEST_TOOLS = ("hypothesis", "playwright")

if find_spec("hypothesis"):
    from hypothesis import settings

    settings.register_profile("quick", derandomize=True, max_examples=25, deadline=None, database=None)
    settings.load_profile("quick")


def unavailable(reason):
    """Skip, except in CI, where everything must run."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def needs_tool(name):
    if find_spec(name) is None:
        unavailable(f"{name} is not installed: `make test` brings it, as does `pip install -e '.[test]'`")


class ModuleThatMayLackTools(pytest.Module):
    """`requirements.txt` brings pytest alone, so a module that imports another test tool is skipped there."""

    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            if isinstance(error.__cause__, ModuleNotFoundError) and error.__cause__.name in TEST_TOOLS:
                needs_tool(error.__cause__.name)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return ModuleThatMayLackTools.from_parent(parent, path=module_path)


@pytest.fixture(autouse=True)
def process_left_as_found():
    main = sys.modules["__main__"]
    yield
    # Streamlit's AppTest leaves its script there, and a spawned process would run it.
    sys.modules["__main__"] = main
    # The train command turns this on, and Hypothesis then refuses to draw floats.
    torch.set_flush_denormal(False)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_REPORTING", 0)
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_REPORTS", 0)


@pytest.fixture
def heard(impatient):
    reports = []
    with progress.watching(lambda *report: reports.append(report)):
        yield reports


@pytest.fixture(scope="session")
def dstc2_dir():
    folder = os.environ.get("DSTC2_DIR")
    if not folder or not Path(folder).is_dir():
        unavailable("DSTC2_DIR does not name a folder with the DSTC2 corpus")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def pocketsphinx():
    if find_spec("pocketsphinx") is None:
        unavailable("PocketSphinx is not installed")


@pytest.fixture(scope="session")
def transformers():
    return import_module("transformers")


@pytest.fixture(scope="session")
def whisper_tiny(transformers):
    """Only CI downloads it."""
    name = "openai/whisper-tiny"
    if hub.local_folder(name) is None:
        if not os.environ.get("CI"):
            unavailable(f"{name} has not been downloaded")
        hub.download(name)
    return name
