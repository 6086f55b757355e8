"""What a user is told where PocketSphinx is not installed."""

import subprocess
import sys

from tests.speech.test_recogniser import CHEAP_THAI


def run_without(package, *arguments):
    script = f"import sys; sys.modules[{package!r}] = None; from tracker.cli import main; main()"
    return subprocess.run(
        [sys.executable, "-c", script, *map(str, arguments)], capture_output=True, text=True
    )


def test_a_missing_recogniser_says_how_to_get_it():
    result = run_without("pocketsphinx", "convert", CHEAP_THAI, "--recogniser", "PocketSphinx")
    assert result.returncode == 1
    assert result.stderr.startswith("error: ") and "pip install pocketsphinx" in result.stderr


def test_corrupt_goes_by_spelling_without_pocketsphinx(tmp_path):
    (tmp_path / "a.txt").write_text("user: a night at the theatre\n")
    result = run_without("pocketsphinx", "corrupt", tmp_path / "a.txt", "--word-error-rate", 0.4)
    assert "rivals by spelling" in result.stdout and "40.0% word errors" in result.stderr
