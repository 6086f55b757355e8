"""Driving a stock Firefox over WebDriver BiDi."""

import base64
import json
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from websockets.sync.client import connect

from tests.browser.webdriver import TIMEOUT_S, Tab, polled

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


class FirefoxTab(Tab):
    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def open(self, url, size=(1280, 720)):
        viewport = {"width": size[0], "height": size[1]}
        self._send("browsingContext.setViewport", context=self._context, viewport=viewport)
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def _evaluate(self, script):
        target = {"context": self._context}
        outcome = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return outcome["result"]["value"]

    def screenshot(self):
        return base64.b64decode(
            self._send("browsingContext.captureScreenshot", context=self._context)["data"]
        )

    def _act(self, source):
        self._send("input.performActions", context=self._context, actions=[source])

    def _send(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(TIMEOUT_S))).get("id") != id:
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def running_firefox(profile=None):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        profile = profile or scratch
        announcement = Path(profile) / "WebDriverBiDiServer.json"
        announcement.unlink(missing_ok=True)
        command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            server = json.loads(polled(lambda: announcement.exists() and announcement.read_text(), "Firefox"))
            with connect(f"ws://127.0.0.1:{server['ws_port']}/session", max_size=None, proxy=None) as socket:
                yield FirefoxTab(socket)
        finally:
            process.terminate()
            process.wait()
