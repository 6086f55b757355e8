import base64
import io
import json
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image

from demo.kit.figures import graph_figure
from tests.conftest import unavailable
from tests.demo.hostile import HOSTILE, READ_WORDS, WORDS
from tracker.figures.documents import dialog_picture, drawing_file
from tracker.figures.dot import cnet_dot
from tracker.figures.pictures import gates_picture
from tracker.figures.strips import colours, strip
from tracker.figures.svg import stack
from tracker.figures.theme import LIGHT, THEMES

SVG = "{http://www.w3.org/2000/svg}"
HREF = "{http://www.w3.org/1999/xlink}href"


def parsed(drawing, theme=LIGHT, sentence=""):
    return ElementTree.fromstring(drawing_file(drawing, theme, HOSTILE.id, sentence).encode())


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_a_file_has_a_background_real_text_and_nothing_from_outside(session, theme):
    gates = gates_picture(session.trace.turns[1].steps[-1], theme)
    root = parsed(stack([graph_figure(session.trace, 1).draw(theme), gates]), theme, "A caption.")
    assert root[0].get("fill") == theme.background
    assert {"thai", "italian", "A caption."} <= {each.text for each in root.iter(f"{SVG}text")}
    images = list(root.iter(f"{SVG}image"))
    assert images
    assert all(image.get(HREF).startswith("data:image/png") for image in images)
    assert not any({"data-do", "tabindex"} & set(each.attrib) for each in root.iter())
    assert "transparent" not in {each.get("fill") for each in root.iter()}


def test_an_enlarged_strip_keeps_each_units_colour(session):
    state = session.turn_trace.steps[-1].passes[0].pooled_state
    address = next(parsed(strip(state, LIGHT, 256, 20)).iter(f"{SVG}image")).get(HREF)
    image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")
    cell = image.width // len(state)
    assert cell > 1
    shown = [list(image.getpixel((unit * cell, 0))) for unit in range(len(state))]
    assert shown == colours(state, LIGHT.signed_ramp, gate=False).tolist()


def test_words_stay_text_in_svg(session):
    root = parsed(dialog_picture(session.model.trace(HOSTILE), [0], LIGHT))
    assert {*WORDS, *READ_WORDS} <= {each.text for each in root.iter(f"{SVG}text")}
    drawn = {"svg", "g", "rect", "path", "circle", "text", "tspan", "title", "image"}
    assert {each.tag.removeprefix(SVG) for each in root.iter()} <= drawn


def test_dot_has_an_edge_for_each_arc(session):
    dot = cnet_dot(session.trace, [1], LIGHT)
    assert dot.count("->") == 4
    assert 't2_0 -> t2_1 [label="thai .60", word="thai", score="0.6", style=solid' in dot
    assert 'label="ε .10", word="<eps>", score="0.1", style=dashed' in dot


def test_dot_escapes_quotes_backslashes_and_entities(session):
    dot = cnet_dot(session.model.trace(HOSTILE), [0], LIGHT)
    assert r'label="\"];x->y;\\N\\ <.001"' in dot
    assert 'label="&amp;amp; <.001"' in dot


def test_graphviz_draws_words_as_they_are(session):
    if not shutil.which("dot"):
        unavailable("Graphviz is not installed")
    dot = cnet_dot(session.model.trace(HOSTILE), [0], LIGHT)
    graph = json.loads(subprocess.run(["dot", "-Tjson"], input=dot.encode(), capture_output=True).stdout)
    drawn = {step["text"] for edge in graph["edges"] for step in edge["_ldraw_"] if step["op"] == "T"}
    assert {f"{word} <.001" for word in WORDS} | {"<script> .60"} <= drawn
