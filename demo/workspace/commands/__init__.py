"""What the browser can ask of a session. A page adds the commands that only it has."""

from demo.workspace.commands import calling, editing, explaining, inspecting, reviewing, viewing
from demo.workspace.commands.table import Command, browser_command, handle

__all__ = [
    "Command",
    "browser_command",
    "calling",
    "editing",
    "explaining",
    "handle",
    "inspecting",
    "reviewing",
    "viewing",
]
