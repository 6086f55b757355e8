"""A visitor with no browser, which speaks Streamlit's websocket protocol as the inspector's script does."""

import json
import re
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from demo.workspace.links import PARAMETER
from tracker.live.dialogs import dialog_data

VIEW = "inspector"


class Visitor:
    """`data` is what the inspector was last sent, `query` the address, and `errors` whatever went wrong."""

    def __init__(self, socket, query):
        self.socket, self.query = socket, query
        self.data, self.errors = {}, []
        self._page = self._component = self._fragment = ""
        self._sent = 0

    async def hold(self):
        """Say that the model and the dialog have arrived, so that they are not sent again."""
        await self.send(
            {"do": "holding", "held": {name: self.data[name] for name in ("model", "subject", "versions")}}
        )

    async def edit(self, dialog):
        await self.send({"do": "edited", "subject": self.data["subject"], "changes": dialog_data(dialog)})

    async def send(self, command):
        """Returns when the server has finished its run."""
        self._sent += 1
        commands = [[self._sent, command | {"view": VIEW}]]
        await self.run({"commands": {"epoch": self.data["receipt"]["epoch"], "commands": commands}})
        if self.data["receipt"]["done"] != self._sent:
            self.errors.append(f"command {self._sent} was not acknowledged")
        if message := self.data["marks"]["message"]:
            self.errors.append(message)

    async def run(self, state=None):
        """With no state, the whole page."""
        request = BackMsg()
        request.rerun_script.query_string = self.query
        request.rerun_script.page_script_hash = self._page
        if state is not None:
            request.rerun_script.fragment_id = self._fragment
            request.rerun_script.widget_states.widgets.add(id=self._component, json_value=json.dumps(state))
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            kind = message.WhichOneof("type")
            if kind == "new_session":
                self._page = message.new_session.page_script_hash
            elif kind == "delta":
                self._draw(message.delta)
            elif kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return

    def _draw(self, delta):
        element = delta.new_element
        if element.HasField("exception"):
            self.errors.append(f"{element.exception.type}: {element.exception.message}")
        elif found := re.search(r'"address": (\[.*?\])', element.html.body):
            value, fragment = json.loads(found[1])
            self.query = f"{PARAMETER}={fragment or value}" if value else ""
        elif element.bidi_component.component_name == f"commanding_{VIEW}":
            self.data = json.loads(json.loads(element.bidi_component.json)["json"])
            self._component, self._fragment = element.bidi_component.id, delta.fragment_id


@asynccontextmanager
async def visiting(server, query=""):
    """Open the inspector of a server that `running_app` started."""
    address = f"{server.url.replace('http', 'ws', 1)}/_stcore/stream"
    async with connect(address, max_size=None, proxy=None, open_timeout=60, ping_interval=None) as socket:
        visitor = Visitor(socket, query)
        await visitor.run()
        await visitor.hold()
        yield visitor
