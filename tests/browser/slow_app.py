"""`cnet-demo`, with a tracker that takes two seconds for each dialog."""

import time

from demo.cli import main
from tracker.model import Model
from tracker.progress import watched


def slowly(*arguments, trace=Model.trace, **options):
    for _ in watched(range(10), "Tracking"):
        time.sleep(0.2)
    return trace(*arguments, **options)


if __name__ == "__main__":
    Model.trace = slowly
    main()
