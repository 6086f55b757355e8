"""The Compare page."""

from demo.pages.compare.page import compare_page
from demo.state import current_session

compare_page(current_session())
