"""Driving a stock Firefox over WebDriver BiDi. Playwright needs a patched build, which Debian lacks."""

import base64
import json
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
TIMEOUT_S = 90
ENTER = "\ue007"

# Like querySelectorAll, but it also looks inside shadow roots.
_ALL = """const all = (selector, root = document) => [...root.querySelectorAll(selector),
  ...[...root.querySelectorAll("*")]
    .flatMap((each) => each.shadowRoot ? all(selector, each.shadowRoot) : [])];"""


class Tab:
    """`errors` collects the page's uncaught exceptions."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def open(self, url, size=(1280, 720)):
        viewport = {"width": size[0], "height": size[1]}
        self._send("browsingContext.setViewport", context=self._context, viewport=viewport)
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def value(self, expression):
        """The expression can call `all(selector)`."""
        script = f"(async () => {{ {_ALL} return JSON.stringify((await ({expression})) ?? null); }})()"
        target = {"context": self._context}
        outcome = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def until(self, expression):
        return _polled(lambda: self.value(expression), expression)

    def centre(self, selector):
        box = self.until(f"all({json.dumps(selector)})[0]?.getBoundingClientRect()")
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def drag(self, selector, *moves):
        """Press on an element, move by each (x, y) in turn, and let go. With no moves, a click."""
        x, y = self.centre(selector)
        actions = [{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}]
        actions += [{"type": "pointerMove", "origin": "pointer", "x": x, "y": y} for x, y in moves]
        self._act("pointer", [*actions, {"type": "pointerUp", "button": 0}])

    def type(self, keys):
        self._act("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def screenshot(self):
        return base64.b64decode(
            self._send("browsingContext.captureScreenshot", context=self._context)["data"]
        )

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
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
def running_firefox():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            announcement = Path(profile) / "WebDriverBiDiServer.json"
            server = json.loads(
                _polled(lambda: announcement.exists() and announcement.read_text(), "Firefox")
            )
            with connect(f"ws://127.0.0.1:{server['ws_port']}/session", max_size=None, proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
            process.wait()


def _polled(check, what):
    deadline = time.monotonic() + TIMEOUT_S
    while not (result := check()):
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.1)
    return result
