"""The Inspect page."""

from demo.pages.inspect.screen import screen
from demo.pages.inspect.toolbar import toolbar
from demo.state import current_session

session = current_session()
toolbar(session)
screen(session)
