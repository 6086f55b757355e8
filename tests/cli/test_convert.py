import errno
import gzip
import io
import os
import shutil

import pytest
from typer.testing import CliRunner

from tests.formats.reading import FILES, binary_sausage
from tracker.cli import app, main
from tracker.formats import read, read_file


def convert(*arguments):
    return CliRunner().invoke(app, ["convert", *map(str, arguments)], catch_exceptions=False)


def test_results_go_to_standard_output_and_assumptions_to_standard_error(tmp_path):
    (tmp_path / "sau.gz").write_bytes(
        gzip.compress(binary_sausage("a", [[(1, 1)]]) + binary_sausage("b", [[(2, 0.5)]]))
    )
    (tmp_path / "words.txt").write_text("<eps> 0\nthai 1\nnorth 2\n")
    result = convert(tmp_path / "sau.gz", "--words", tmp_path / "words.txt", "--join", "--to", "text")
    assert (
        result.stdout
        == "dialog: sau\nsource: Kaldi sausages\nsystem: welcomemsg()\nuser: thai\nuser: (north 0.5)\n"
    )
    assert "welcomemsg(); later ones get none. (--system)" in result.stderr


@pytest.mark.parametrize(("name", "format"), [("out", "json"), ("out.CSV", "csv"), ("out.txt", "text")])
def test_the_outputs_name_chooses_the_format(tmp_path, name, format):
    assert (
        convert(FILES / "log.json", "--reference", FILES / "label.json", "-o", tmp_path / name).stdout == ""
    )
    reading = read_file(tmp_path / name)
    assert reading.format == format
    assert reading.dialogs[0].turns == read(FILES / "log.json", reference=FILES / "label.json")[0].turns


def test_a_refusal_is_one_line_and_leaves_the_output_alone(tmp_path, monkeypatch):
    bad, output = tmp_path / "bad.csv", tmp_path / "out.json"
    bad.write_text("step,word,score\n1,thai,-1\n2,food,1\n")
    output.write_text("earlier work")
    monkeypatch.setattr("sys.argv", ["cnet-tracker", "convert", str(bad), "-o", str(output)])
    with pytest.raises(SystemExit, match=r"^error: .*bad\.csv: row 2: the probability -1 is negative[^\n]*$"):
        main()
    assert output.read_text() == "earlier work"


def refused(monkeypatch, *arguments):
    monkeypatch.setattr("sys.argv", ["cnet-tracker", *map(str, arguments)])
    with pytest.raises(SystemExit) as caught:
        main()
    return str(caught.value)


@pytest.mark.parametrize(
    "command",
    [
        "convert lunch.mesh -o lunch.mesh --to json",
        "convert whisper.json -o ./whisper.json",
        "convert lunch.mesh -o link.json",
        "convert log.json --reference label.json -o label.json",
        "train --data lunch.txt -o lunch.txt",
        "train --data log.json --reference label.json -o label.json",
        "evaluate --data dialog_file_v1.json --model cnet-gru --trackfile dialog_file_v1.json",
    ],
)
def test_no_input_is_replaced_by_another_kind_of_file(tmp_path, monkeypatch, command):
    shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    os.link("lunch.mesh", "link.json")
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    assert "this is an input" in refused(monkeypatch, *command.split())
    assert {path: path.read_bytes() for path in tmp_path.glob("*.*")} == before


def test_a_file_can_be_rewritten_with_all_that_it_holds(tmp_path):
    (path := tmp_path / "a.txt").write_text("dialog: a\nuser: (thai .60|tie .4) food")
    (tmp_path / "said").write_text("a thai food")
    convert(path, "--reference", tmp_path / "said", "-o", path)
    assert read(path)[0].turns[0].transcript == "thai food"


@pytest.mark.parametrize(
    ("content", "arguments"),
    [
        (b"dialog: a\nuser: yes\ndialog: b\nuser: yes", "--to text --dialog a"),
        (b"dialog: a\nuser: yes\ndialog: b\nuser: no", "--to text --join"),
        (b"# checked twice\nuser: yes", "--to text"),
        ("user: кофе".encode("cp1251"), "--to text"),
        (b"dialog,turn,step,word,score,speaker,my notes\na,1,1,thai,0.6,caller,checked", "--to csv"),
        (b"name a\nnumaligns 1\nposterior 1\nalign 0 thai 1\nreference 0 thai", "--to srilm"),
        (b"a [ thai 0.6 tie 0.4 ]", "--to kaldi --score-domain percent"),
    ],
)
def test_no_input_is_replaced_by_less_than_it_holds(tmp_path, monkeypatch, content, arguments):
    (path := tmp_path / "input").write_bytes(content)
    assert "this is an input" in refused(monkeypatch, "convert", path, "-o", path, *arguments.split())
    assert path.read_bytes() == content


@pytest.mark.parametrize("arguments", [["x.xlsx"], ["x.XLSX", "--to", "csv"], ["x.slf"], ["x.ctm.gz"]])
def test_a_name_that_promises_another_format_is_refused(tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    assert "files are not written" in refused(monkeypatch, "convert", FILES / "lunch.txt", "-o", *arguments)
    assert not list(tmp_path.iterdir())


def test_a_gz_name_is_gzipped(tmp_path):
    convert(FILES / "lunch.txt", "-o", tmp_path / "out.csv.gz")
    assert gzip.decompress((tmp_path / "out.csv.gz").read_bytes()).decode("utf-8-sig").startswith("dialog,")


def test_a_failed_write_names_its_path_and_keeps_the_earlier_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (output := tmp_path / "out.json").write_text("earlier work")
    monkeypatch.setattr(os, "fsync", full_disk)
    said = refused(monkeypatch, "convert", FILES / "lunch.txt", "-o", output)
    assert said == f"error: {output}: cannot be written: no space left on device"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier work"]


@pytest.mark.skipif(os.name != "posix", reason="links and modes work otherwise on Windows")
def test_a_link_stays_a_link_and_a_file_keeps_its_mode(tmp_path):
    (private := tmp_path / "private.json").touch(0o600)
    (link := tmp_path / "link.json").symlink_to(private)
    convert(FILES / "lunch.txt", "-o", link)
    assert (link.is_symlink(), private.stat().st_mode & 0o777, len(read(private))) == (True, 0o600, 1)


def test_redirected_output_takes_words_outside_the_code_page(tmp_path, monkeypatch):
    (path := tmp_path / "polish.txt").write_text("user: szukam łodzi thai food", encoding="utf-8")
    monkeypatch.setattr("sys.stdout", redirected := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert refused(monkeypatch, "track", path, "--model", "cnet-gru") == "0"
    redirected.flush()
    assert "łodzi thai food" in redirected.buffer.getvalue().decode()
