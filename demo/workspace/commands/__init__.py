"""What the browser can ask of a session. A page adds the commands that only it has."""

from demo.workspace.commands import editing, explaining, viewing
from demo.workspace.commands.table import Command, browser_command, handle

__all__ = ["Command", "browser_command", "editing", "explaining", "handle", "viewing"]
