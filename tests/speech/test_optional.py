"""What a user is told where PocketSphinx or transformers is not installed."""

import subprocess
import sys

import pytest

from tests.speech.test_recogniser import CHEAP_THAI


def run_without(package, *arguments):
    script = f"import sys; sys.modules[{package!r}] = None; from tracker.cli import main; main()"
    return subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)], capture_output=True, text=True
    )


@pytest.mark.parametrize(
    ("package", "recogniser", "advice"),
    [("pocketsphinx", "PocketSphinx", "pip install pocketsphinx"), ("transformers", "a/b", "[recognisers]")],
)
def test_a_missing_recogniser_says_how_to_get_it(package, recogniser, advice):
    result = run_without(package, "convert", CHEAP_THAI, "--recogniser", recogniser)
    assert result.returncode == 1
    assert result.stderr.startswith("error: ") and advice in result.stderr


def test_corrupt_goes_by_spelling_without_pocketsphinx(tmp_path):
    (tmp_path / "a.txt").write_text("user: a night at the theatre\n")
    result = run_without("pocketsphinx", "corrupt", tmp_path / "a.txt", "--word-error-rate", 0.4)
    assert "rivals by spelling" in result.stdout and "40.0% word errors" in result.stderr
