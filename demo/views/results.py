"""The Results page."""

from demo.pages.results.page import results_page
from demo.state import current_session
from tracker.experiments.results import recorded_results

results_page(current_session(), recorded_results())
