"""Streamlit's command, with models that are slow on any machine: a dialog named "costly 5" takes 5 s.

They wait rather than work, so the tests of long work cost no CPU.
"""

import re
import time

from streamlit.web.cli import main

from tracker.model import Model
from tracker.progress import watched

trace = Model.trace


def slow_trace(model, dialog, *arguments, **options):
    if seconds := re.fullmatch(r"costly (\d+)", dialog.id):
        for _ in watched(range(10 * int(seconds[1])), "Tracking"):
            time.sleep(0.1)
    return trace(model, dialog, *arguments, **options)


if __name__ == "__main__":
    Model.trace = slow_trace
    main(prog_name="streamlit")
