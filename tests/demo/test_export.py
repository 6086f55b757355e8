from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from demo.cli import app
from demo.workspace.resources import examples
from tracker.errors import InputError
from tracker.figures.theme import DARK

TWO_DIALOGS = """dialog: first
user: (cheap 0.9 | keep 0.1) restaurant
system: request(food)
user: (thai 0.6 | italian 0.4) food
dialog: second
user: north
"""


@pytest.fixture
def export(tmp_path):
    source = tmp_path / "talk.txt"
    source.write_text(TWO_DIALOGS)

    def export(name, *options):
        output = tmp_path / name
        result = CliRunner().invoke(
            app, ["export", str(source), "-o", str(output), *options], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return output.read_text(encoding="utf-8", errors="replace"), result.stderr

    return export


def texts(svg):
    return set(ElementTree.fromstring(svg.encode()).itertext())


def test_svg_has_every_turn_of_the_first_dialog_and_says_that_there_are_more(export):
    svg, notes = export("new folder/talk.SVG")
    assert {"cheap", "thai", "Beliefs after turn 1", "Beliefs after turn 2"} <= texts(svg)
    assert "first of 2 dialogs" in notes


def test_options_choose_the_dialog_the_turn_and_the_background(export):
    svg, notes = export("talk.svg", "--dialog", "first", "--turn", "2", "--background", "dark")
    assert "Turn 2" in texts(svg)
    assert "Turn 1" not in texts(svg)
    assert DARK.background in svg
    assert "first of" not in notes


def test_the_threshold_and_the_model_reach_the_file(export):
    assert 'word="italian", score="0.4", style=solid' in export("talk.dot")[0]
    assert 'word="italian", score="0.4", style=dotted' in export("talk.dot", "--threshold", "0.5")[0]
    page = export("talk.html", "--model", "cnet-lstm", "--threshold", "0.5")[0]
    assert '"cnet-lstm"' in page and '"threshold":0.5' in page


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", "\ufffdPNG"), ("a.pdf", "%PDF-"), ("a.tex", "% A confusion network")]
)
def test_the_suffix_chooses_the_kind_of_file(export, name, start):
    assert export(name)[0].startswith(start)


def test_a_picture_of_a_huge_dialog_is_refused_but_a_turn_of_it_is_drawn(export, tmp_path):
    (tmp_path / "talk.txt").write_text("user: thai\n" * 301)
    with pytest.raises(InputError, match="300 turns in one picture; choose a turn with --turn"):
        export("talk.svg")
    assert "Turn 301" in texts(export("talk.svg", "--turn", "301")[0])


def test_with_no_file_the_page_has_the_examples_and_an_introduction(tmp_path):
    CliRunner().invoke(app, ["export", "-o", str(tmp_path / "page.html")], catch_exceptions=False)
    page = (tmp_path / "page.html").read_text("utf-8")
    assert '"introduced":true' in page and all(each.id in page for each in examples())
    with pytest.raises(InputError, match="name the FILE"):
        CliRunner().invoke(app, ["export", "-o", str(tmp_path / "a.pdf")], catch_exceptions=False)


def test_the_input_is_never_replaced(tmp_path):
    (source := tmp_path / "talk.tex").write_text(TWO_DIALOGS)
    with pytest.raises(InputError, match="this is an input"):
        CliRunner().invoke(app, ["export", str(source), "-o", str(source)], catch_exceptions=False)
    assert source.read_text() == TWO_DIALOGS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["talk.jpg"], "must end in .html, .svg, .png, .pdf, .tex or .dot"),
        (["talk.svg", "--turn", "3"], "no turn 3"),
        (["talk.svg", "--turn", "0"], "no turn 0"),
        (["talk.html", "--turn", "1"], "plays the whole dialog"),
        (["talk.txt/talk.svg"], "cannot be written"),
        (["talk.svg", "--threshold", "2"], "from 0 to 1"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(export, tmp_path, arguments, message):
    with pytest.raises(InputError, match=message):
        export(*arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["talk.txt"]
