import io
import shutil
import subprocess

import pytest
from PIL import Image

import tracker
from tests.conftest import unavailable
from tracker import Cnet, Dialog, InputError, Turn
from tracker.figures.conversion import pdf_file, png_file
from tracker.figures.documents import dialog_picture, drawing_file
from tracker.figures.svg import Drawing
from tracker.figures.theme import DARK, LIGHT
from tracker.figures.tikz import cnet_tikz

AWKWARD = ["50%", "a_b", "r&b", "$#{x}", r"\input{gone}", "a--b", "<|>", '"q']
PAPER = r"\documentclass{article}\usepackage{tikz}\begin{document}Before \input{cnet} after\end{document}"


def traced(*cnets, threshold=None):
    return tracker.load_model("cnet-gru").trace(Dialog("test", [Turn(each) for each in cnets]), threshold)


def run(folder, program, *arguments):
    if not shutil.which(program):
        unavailable(f"{program} is not installed")
    done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return done.stdout


def compiled(folder, name):
    run(folder, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", f"{name}.tex")
    return run(folder, "pdftotext", f"{name}.pdf", "-").split()


def picture(theme):
    trace = traced(Cnet.from_scores([{"thai": 0.6, "italian": 0.4}, {"food": 1}]))
    return dialog_picture(trace, [0], theme)


def test_a_pdf_has_real_text_in_embedded_fonts(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf_file(drawing_file(picture(LIGHT), LIGHT, "test")))
    assert {"italian", ".40", "pricerange"} <= set(run(tmp_path, "pdftotext", "a.pdf", "-").split())
    fonts = run(tmp_path, "pdffonts", "a.pdf").splitlines()[2:]
    assert fonts and all(line.split()[-5] == "yes" for line in fonts)


def test_a_png_has_four_pixels_to_a_unit_on_the_chosen_background():
    drawing = picture(DARK)
    image = Image.open(io.BytesIO(png_file(drawing_file(drawing, DARK, "test")))).convert("RGB")
    assert image.width == pytest.approx(4 * (drawing.width + 32), abs=4)
    colours = {f"#{bytes(colour).hex()}" for _, colour in image.getcolors(1 << 24)}
    assert f"#{bytes(image.getpixel((0, 0))).hex()}" == DARK.background and DARK.text in colours


def test_a_huge_picture_is_refused_as_png_and_shrunk_to_a_legal_page_as_pdf(tmp_path):
    svg = drawing_file(Drawing(968, 57_568, ""), LIGHT, "tall")
    with pytest.raises(InputError, match="too large for a PNG"):
        png_file(svg)
    (tmp_path / "a.pdf").write_bytes(pdf_file(svg))
    assert "250 x 14400 pts" in run(tmp_path, "pdfinfo", "a.pdf")
    with pytest.raises(InputError, match="too large for a PDF"):
        pdf_file(drawing_file(Drawing(10, 10, "<g/>" * 1_300_000), LIGHT, "busy"))


def test_tikz_compiles_alone_and_in_a_paper_with_its_words_as_written(tmp_path):
    trace = traced(Cnet.from_scores([dict.fromkeys(AWKWARD, 0.125), {"Food": 1}]), Cnet())
    (tmp_path / "cnet.tex").write_text(cnet_tikz(trace, [0, 1], LIGHT), "utf-8")
    (tmp_path / "paper.tex").write_text(PAPER)
    assert {*AWKWARD, "Food", "Turn"} <= set(compiled(tmp_path, "cnet"))
    assert {*AWKWARD, "Before", "after"} <= set(compiled(tmp_path, "paper"))


def test_tikz_compiles_whatever_the_letters(tmp_path):
    letters = "".join(map(chr, (*range(0x180), *range(0x2010, 0x2030)))) + "寿😀я"
    cnet = Cnet.from_scores({f"x{letters[at : at + 8]}": 1} for at in range(0, len(letters), 8))
    (tmp_path / "cnet.tex").write_text(cnet_tikz(traced(cnet), [0], DARK, all_ghosts=True), "utf-8")
    assert "[5BFF][1F600][044F]" in "".join(compiled(tmp_path, "cnet"))


def test_tikz_dots_what_the_model_never_read():
    tikz = cnet_tikz(
        traced(Cnet.from_scores([{"thai": 0.7, "tie": 0.05, "tide": 1e-5}]), threshold=0.1), [0], LIGHT
    )
    arcs = [line.strip() for line in tikz.splitlines() if "node[score]" in line]
    assert [(line[:11], line.split("node[word] ")[1].split()[0]) for line in arcs] == [
        (r"\draw[best,", "{thai}"),
        (r"\draw[dropp", "{tie}"),
    ]


def test_tikz_refuses_more_than_tex_can_hold():
    trace = traced(*[Cnet.from_text("thai")] * 400)
    with pytest.raises(InputError, match="choose one turn"):
        cnet_tikz(trace, range(400), LIGHT)
