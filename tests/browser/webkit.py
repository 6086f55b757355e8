"""Driving WebKitGTK, which has Safari's engine, over classic WebDriver. It needs a screen, and gets Xvfb."""

import base64
import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

from tests.browser.webdriver import TIMEOUT_S, Tab, polled

WEBKIT = shutil.which("Xvfb") and shutil.which("WebKitWebDriver")

# Classic WebDriver reports no exceptions, so the page collects its own.
_COLLECT = """<script>window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));</script>"""


class WebKitTab(Tab):
    def __init__(self, port):
        self._port, self._session = port, "/session"
        self._session += "/" + self._send("POST", "", capabilities={})["sessionId"]

    @property
    def errors(self):
        return self.value("faults")

    def open(self, file, size):
        """Opens a copy of an HTML file, from disk."""
        before, after = file.read_text("utf-8").split("<script", 1)
        copy = file.with_name(f"watched-{file.name}")
        copy.write_text(f"{before}{_COLLECT}<script{after}", "utf-8")
        self._send("POST", "/window/rect", width=size[0], height=size[1])
        self._send("POST", "/url", url=copy.as_uri())

    def screenshot(self):
        return base64.b64decode(self._send("GET", "/screenshot"))

    def close(self):
        self._send("DELETE", "")

    def _evaluate(self, script):
        return self._send("POST", "/execute/sync", script=f"return {script}", args=[])

    def _act(self, source):
        self._send("POST", "/actions", actions=[source])

    def _send(self, method, path, **fields):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=TIMEOUT_S)
        connection.request(method, self._session + path, json.dumps(fields) if fields else None)
        with connection.getresponse() as response:
            value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value


@contextmanager
def running_webkit():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
            stack.callback(process.terminate)
            return process

        screen = start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True)
        display = f":{screen.stdout.readline().strip()}"
        start(WEBKIT, f"--port={port}", env=os.environ | {"DISPLAY": display})
        polled(lambda: _listens(port), "WebKit's driver")
        tab = WebKitTab(port)
        stack.callback(tab.close)
        yield tab


def _listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
