"""Starting the app and a browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
APP = ROOT / "demo" / "app.py"
# The shell comes first: the whole browser builds a window for each visitor, at nearly twice the cost.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
START_TIMEOUT_S = 90


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    log: Path


@contextmanager
def running_app(command=("streamlit", "run", str(APP)), environment=None, folder=ROOT, port=None):
    """Run `python -m COMMAND` on a loopback port, by default a free one."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = port or probe.getsockname()[1]
    options = [f"--server.port={port}", "--server.headless=true"]
    variables = os.environ | {"OMP_NUM_THREADS": "1", "PYTHONPATH": str(ROOT)} | (environment or {})
    with tempfile.TemporaryDirectory() as scratch, (Path(scratch) / "server.log").open("w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", *command, *options], cwd=folder, env=variables, stdout=log, stderr=log
        )
        try:
            server = Server(f"http://localhost:{port}", process.pid, Path(log.name))
            _wait_for(server, process)
            yield server
        finally:
            process.kill()
            process.wait()


@contextmanager
def running_browser(*more_flags):
    """With a stand-in microphone, which needs no permission, and with the scrollbars that users have."""
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", *more_flags]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=flags, ignore_default_args=["--hide-scrollbars"]
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def lasting_profile(browser, folder):
    """A browser of its own, whose storage is still in `folder` after it is shut."""
    context = browser.browser_type.launch_persistent_context(folder, executable_path=CHROMIUM)
    context.set_default_timeout(90_000)
    try:
        yield context
    finally:
        context.close()


def _wait_for(server, process):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + START_TIMEOUT_S
    while process.poll() is None and time.monotonic() < deadline:
        try:
            opener.open(f"{server.url}/_stcore/health", timeout=2).close()
            return
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"the app did not start:\n{server.log.read_text()}")
