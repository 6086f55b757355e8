import re
from pathlib import Path

import tracker

ROOT = Path(__file__).parents[2]


def test_the_pages_python_examples_run():
    page = (ROOT / "docs" / "experiments.md").read_text(encoding="utf-8")
    names = {"tracker": tracker}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["beliefs"].goals["food"]["chinese"] < 0.1 and names["beliefs"].top("area") == "south"
    assert tracker.load_tracker(names["track"]).track(names["dialog"])[0].top("area") == "south"
