"""The Present page."""

from demo.pages.present.page import present
from demo.state import current_session

present(current_session())
