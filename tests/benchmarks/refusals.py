"""Time and peak memory for `cnet-tracker convert` to refuse files made to exhaust it.

Each file gets a process of its own, so the figures include start-up. The targets are 5 s and 1 GB.
"""

import gzip
import io
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from tracker import limits

TARGET_SECONDS, TARGET_MB = 5, 1000
MEGABYTE = 10**6


def repeated(unit, megabytes, start=b""):
    """Gzip members follow one another, so a huge file needs only one to be compressed."""
    return gzip.compress(start) + gzip.compress(unit * (MEGABYTE // len(unit))) * megabytes


def workbook_bomb():
    with (
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/workbook.xml", "w") as member,
    ):
        for _ in range(500):
            member.write(b" " * MEGABYTE)
    return file.getvalue()


def cases():
    full = limits.FILE_BYTES.most // MEGABYTE - 1
    yield "an empty file, for comparison", b""
    yield "gzip bomb, 10 GB", repeated(b"\0", 10_000)
    yield "workbook bomb, 500 MB", workbook_bomb()
    yield "JSON lists, a million deep", b"[" * MEGABYTE + b"]" * MEGABYTE
    yield "JSON objects, a million deep", b'{"a":' * MEGABYTE
    yield f"{full} MB of JSON lists", repeated(b"[],", full, b"[[[")
    yield f"{full} MB of zero bytes", repeated(b"\0", full)
    yield f"{full} MB of line ends", repeated(b"\n", full, b"user: a")
    yield f"{full} MB in one line", repeated(b"ab ", full)
    yield "a sausage of 19 MB", repeated(b"[ ab 1 ] ", 19, b"key ")
    yield "a table row of 19 MB", repeated(b"ab,", 19, b"step,word,score\n")
    yield "an n-best list of 17 MB", repeated(b"0.5 a\n", 17)
    yield "19 MB of escaped quotes", repeated(b'\\"', 19, b'user: ("')
    yield "19 MB of plain lines", repeated(b"thai food\n", 19)
    yield "a transcript of 19 MB", repeated(b"ab ", 19) + gzip.compress(b"(a_1)")


def measure(path):
    command = [sys.executable, "-c", "from tracker.cli import main; main()", "convert", str(path)]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        message = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status and message.startswith("error: "), message
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MEGABYTE
    return (
        time.perf_counter() - started,
        usage.ru_utime + usage.ru_stime,
        peak,
        message.removeprefix(f"error: {path}: ").strip(),
    )


def main():
    print(f"{'file':32}{'CPU s':>6}{'seconds':>8}{'of target':>10}{'MB':>6}{'of target':>10}  message")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        for name, data in cases():
            path.write_bytes(data)
            seconds, cpu, peak, message = measure(path)
            figures = (
                f"{cpu:6.2f}{seconds:8.2f}{seconds / TARGET_SECONDS:10.2f}{peak:6.0f}{peak / TARGET_MB:10.2f}"
            )
            print(f"{name:32}{figures}  {message[:70]}", flush=True)


if __name__ == "__main__":
    main()
