"""A slide's figure as a PDF, whatever fonts the machine has."""

import pytest

from demo.screens.present.scenes import cell
from tests.figures.test_documents import run
from tracker import InputError
from tracker.figures import conversion
from tracker.figures.documents import drawing_file
from tracker.figures.svg import Drawing, text
from tracker.figures.theme import LIGHT


@pytest.fixture(params=["many fonts", "few fonts"])
def pdf_text(request, tmp_path, monkeypatch):
    if request.param == "few fonts":
        (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
        monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))

    def pdf_text(drawing):
        (tmp_path / "a.pdf").write_bytes(conversion.pdf_file(drawing_file(drawing, LIGHT, "h̃")))
        return "".join(run(tmp_path, "pdftotext", "-raw", "a.pdf", "-").split())

    return pdf_text


@pytest.mark.parametrize(("model", "index"), [("cnet-gru", "i"), ("cnet-lstm", "k")])
def test_every_equation_is_whole(talk, pdf_text, model, index):
    talk.session.use_model(model)
    spec = talk.session.turn_trace.steps[0].passes[0].cell
    for draw, equations in ((cell.one_cell, spec.equations()), (cell.one_step, spec.equations(index))):
        printed = pdf_text(draw(talk).figure(LIGHT))
        for equation in equations.values():
            assert equation.translate(dict.fromkeys(map(ord, " _{}"))) in printed


def test_an_emoji_becomes_a_box_and_a_failure_costs_no_later_file(pdf_text):
    with pytest.raises(InputError, match="the SVG has all of it"):
        pdf_text(Drawing(10, 10, "<g"))
    assert pdf_text(Drawing(200, 30, text(0, 20, "thai 🍜 ❤️ ✗ food", "black"))) == "thai□□✗food"
