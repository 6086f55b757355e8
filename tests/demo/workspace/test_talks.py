"""Reading a talk's file: what it may hold, and how each mistake is told."""

import io
import zipfile
from dataclasses import replace

import pytest

from demo.screens.present.saving import with_edits
from demo.workspace.commands import handle
from demo.workspace.opening import upload
from demo.workspace.resources import examples, shared_model, start_model
from demo.workspace.session import Extra, Page, Session
from demo.workspace.talk import talk_of
from demo.workspace.talks import files
from demo.workspace.talks.reading import SLIDES, read_talk, talk_at
from tests.demo.conftest import retype
from tracker import Hold, Pool, Quantity
from tracker.errors import InputError

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
# Version 1 of the format. Never change it.
TALK = """---
title: Hearing more than the best guess
author: Your name
model: cnet-gru-everyday
minutes: 12
---
# Why keep the rivals?
- The state is $h_t = \\sum_i w_i h_i$
![The pipeline](art/pipeline.svg)
<!-- Thank the chair. -->
---
# Pooling, on our own example
```scene pooling
system: request(food)
user: (tie .55 | thai .45) food
goals: food=thai
```
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "talk/art").mkdir(parents=True)
    (tmp_path / "talk/art/pipeline.svg").write_bytes(SVG)
    (tmp_path / "secret.svg").write_bytes(SVG)
    (tmp_path / "talk/link.svg").symlink_to(tmp_path / "secret.svg")
    return tmp_path / "talk"


def deck_at(path):
    talk = talk_at(path)
    return read_talk(talk.data.decode(), files.fetch_from(talk))


@pytest.mark.parametrize(
    "data", [TALK.encode(), b"\xef\xbb\xbf" + TALK.replace("\n", "\r\n").encode(), TALK.encode("utf-16")]
)
def test_a_talk_reads_the_same_however_it_was_saved(folder, data):
    (folder / "talk.md").write_bytes(data)
    deck = deck_at(folder / "talk.md")
    title, text, scene = deck.slides
    assert not deck.mistakes and deck.cue.model == "cnet-gru-everyday"
    assert [each.place for each in deck.slides] == ["0", "1", "2"]
    assert title.before.name == "Hearing more than the best guess"
    assert "<math" in text.before.text and "data:image/svg+xml" in text.before.pictures
    assert text.notes == "<p>Thank the chair.</p>\n" and "chair" not in text.before.text
    assert (scene.scene, scene.cue.dialog.turns[0].goals) == ("pooling", (("food", "thai"),))


def test_a_saved_zip_opens_again(folder):
    (folder / "talk.md").write_text(TALK)
    deck = deck_at(folder / "talk.md")
    (folder / "saved.zip").write_bytes(data := files.saved(talk_at(folder / "talk.md"), deck.files))
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == ["talk.md", "art/pipeline.svg"]
    assert deck_at(folder / "saved.zip") == deck


@pytest.mark.parametrize(
    ("slide", "line", "cause"),
    [
        ("```scene poolng\n```", 3, "did you mean pooling?"),
        ("text\n![](gone.png)", 4, "no file 'gone.png'"),
        ("$\\frac{1$", 3, "do not pair up"),
        ("$\\nosuch x$", 3, "unknown command"),
        ("```scene cell\nuser: yes\nuser: (thai .6 | food\n```", 5, "("),
        ("```scene cell\nmodel: nosuch\n```", 4, "no model 'nosuch'"),
        ("```scene cell\nmodel: ../../tracker.py:track\n```", 4, "no model"),
        ("```scene cell\nuser: thai\nturn: 2\n```", 5, "no turn 2"),
        ("```scene qr\n```", 3, "address"),
        ("<!-- never closed", 3, "never closed"),
        ("![](https://example.org/a.png)", 3, "nothing from the network"),
        ("![](../secret.svg)", 3, "outside the talk's folder"),
        ("![](link.svg)", 3, "leaves the talk's folder"),
    ],
)
def test_a_mistake_names_its_line_and_costs_no_other_slide(folder, slide, line, cause):
    deck = read_talk(f"# First\n---\n{slide}\n---\n# Last", files.from_folder(folder))
    [mistake] = deck.mistakes
    assert mistake.line == line and cause in mistake.cause
    assert (deck.slides[0].before.name, deck.slides[-1].before.name) == ("First", "Last")


def test_html_stays_text(folder):
    hostile = "<img src=x onerror=alert(1)>"
    text = f"---\ntitle: {hostile}\nauthor: {hostile}\n---\n# {hostile}\n"
    text += f"[a](javascript:b) $\\text{{{hostile}}}$\n"
    deck = read_talk(f"{text}<!-- {hostile} -->\n```html\n{hostile}\n```", files.from_folder(folder))
    drawn = "".join(each.before.title + each.before.text + each.notes for each in deck.slides)
    assert "<img" not in drawn and 'href="javascript' not in drawn and "&lt;img" in drawn


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\n---\n" * (SLIDES.most + 5), "slides in a talk"),
        ("a" * 600_000, "characters"),
        ("---\nversion: 2\n---", "newer"),
    ],
    ids=range(3),
)
def test_a_talk_past_the_limits_is_refused(folder, text, cause):
    with pytest.raises(InputError, match=cause):
        read_talk(text, files.from_folder(folder))


def test_the_stock_talk_has_no_mistake_and_notes_on_every_slide():
    deck = deck_at(files.STOCK)
    assert not deck.mistakes and all(each.notes for each in deck.slides)


def test_a_no_break_space_after_a_mark_is_a_space(folder):
    pasted = TALK.replace("# ", "#\xa0").replace("- The", "-\xa0The").replace("scene ", "scene\xa0")
    fetch = files.from_folder(folder)
    assert read_talk(pasted, fetch).slides == read_talk(TALK, fetch).slides


def test_a_note_inside_a_scene_is_a_note():
    [slide] = read_talk("```scene inspector\nuser: thai <!-- Be\nbrief -->\nuser: north\n```", dict).slides
    assert [turn.cnet.best_path() for turn in slide.cue.dialog.turns] == [["thai"], ["north"]]
    assert "brief" in slide.notes


def test_a_title_takes_maths_and_emphasis():
    title = read_talk("---\ntitle: The *state* $h_t$\n---\n# One", dict).slides[0].before.title
    assert "<em>state</em>" in title and "<msub>" in title


def test_a_saved_talk_has_its_slides_edits_and_none_of_their_old_words(session):
    session.use_model(start_model())
    talk = talk_of(session)
    typed = "```scene inspector\nuser: north\nuser: secret food <!-- Smile. -->\nword: secret\n```"
    talk.script.open(Extra(files.TALK, "mine.md", f"# One\n{typed}\nAfter".encode()))
    session.new_dialog()
    retype(session, "private thai")
    talk.script.add_view()
    assert with_edits(talk).data == talk.script.file.data
    for place, words in (("1", "greek food"), ("2", "korean food")):
        talk.go_to(place)
        retype(session, words)
    saved = with_edits(talk)
    everything = b"".join([saved.data, *dict(saved.more).values()])
    assert b"secret" not in everything and b"private" not in everything
    deck = read_talk(saved.data.decode(), files.fetch_from(saved))
    heard = [[" ".join(turn.cnet.best_path()) for turn in each.cue.dialog.turns] for each in deck.slides]
    assert (heard, deck.mistakes) == ([["north", "greek food"], ["korean food"]], ())
    assert "Smile" in deck.slides[0].notes and "After" in deck.slides[0].after.text


def staged(session, source, **more):
    talk = talk_of(session)
    talk.script.open(Extra(files.TALK, "mine.md", source.encode(), tuple(more.items())))
    talk.begin()
    talk.go_to("1")
    talk.take_stage()
    return talk


def reopened(talk):
    saved = with_edits(talk)
    return read_talk(saved.data.decode(), files.fetch_from(saved))


@pytest.mark.parametrize("front", ["", "---\nmarp: true\n---\n", "---\nuser: thai food\n---\n"])
def test_a_saved_talk_has_the_dialog_that_its_scenes_share(session, front):
    talk = staged(session, f"{front}```scene pooling\n```")
    retype(session, "korean food")
    deck = reopened(talk)
    assert (deck.cue.dialog.turns, deck.mistakes, len(deck.slides)) == (session.dialog.turns, (), 1)


@pytest.mark.parametrize("front", ["", "---\nmodel: cnet-lstm\nthreshold: .2\nuser: thai food\n---\n"])
@pytest.mark.parametrize("interventions", [(), (Hold(Quantity.UPDATE, 1.0, units="food"), Pool("average"))])
def test_a_saved_talk_gives_the_beliefs_that_its_slides_showed(session, front, interventions):
    talk = staged(session, f"{front}```scene cell\n```\n---\n```scene cell\nmodel: 1best-gru\n```")
    session.use_model("cnet-gru")
    session.cleaning = session.model.cleaning_for(0.05)
    session.intervene(interventions)
    shown = (session.setup, session.dialog.turns)
    talk.go_to("2")
    other = talk_of(Session(examples()[0], start_model()))
    other.script.open(saved := with_edits(talk))
    other.begin()
    assert (other.session.setup, other.session.dialog.turns) == shown and not other.script.deck.mistakes
    assert (b"model: cnet-gru\n" in saved.data) == (not interventions)
    assert with_edits(other).data == saved.data


@pytest.mark.parametrize("own_model", ["", "model: cnet-lstm\n"])
@pytest.mark.parametrize("other_scene", ["", "---\n```scene cell\n```"])
def test_a_gate_held_on_a_slide_with_its_own_dialog_is_saved(session, own_model, other_scene):
    talk = staged(session, f"```scene inspector\n{own_model}user: korean food\n```\n{other_scene}")
    gate = Quantity.FORGET if own_model else Quantity.UPDATE
    session.intervene([Hold(gate, 1.0, units="food", word="korean")])
    other = opened_elsewhere(talk)
    assert (other.setup, other.dialog.turns) == (session.setup, session.dialog.turns)


def opened_elsewhere(talk):
    saved, other = with_edits(talk), Session(examples()[0], start_model())
    upload(other, [("talk.zip", files.saved(saved, dict(saved.more)))])
    talk_of(other).begin()
    talk_of(other).go_to("1")
    assert not talk_of(other).script.deck.mistakes
    return other


def test_a_saved_talk_brings_the_visitors_own_model(session):
    talk = staged(session, "```scene inspector\nuser: korean food\n```")
    for name in ("cnet-gru", "cnet-lstm"):
        session.use_own_model(replace(shared_model(name), name="mine"))
    other = opened_elsewhere(talk)
    assert list(other.own_models) == [other.model_name] == ["mine 2 (uploaded)"]
    assert other.trace.beliefs == session.trace.beliefs


def test_a_saved_score_is_as_short_as_a_typed_one(session):
    talk = staged(session, "```scene pooling\nuser: (tie .55 | thai .45) food\n```")
    handle(session, {"do": "score", "turn": 0, "arc": 1, "value": "0.55"})
    assert b"(tie 0.45 | thai 0.55)" in with_edits(talk).data


def test_a_file_that_the_talk_names_mends_it_when_dropped_on_its_page(session):
    talk = staged(session, "```scene cell\ndialog: calls/mine.txt\n```", **{"calls/mine.txt": b"user: (thai"})
    session.page = Page.PRESENT
    upload(session, [("mine.txt", b"user: thai")])
    assert talk.script.deck.slides[0].cue.dialog.turns[0].cnet.best_path() == ["thai"]


def test_the_stock_talk_is_saved_as_it_is(session):
    session.use_model(start_model())
    (talk := talk_of(session)).show_own_dialog()
    talk.take_stage()
    assert with_edits(talk).data == talk.script.file.data


def test_a_dragged_score_does_not_cost_a_saved_talk_its_lattice(session):
    talk = staged(session, "```scene outputs\ndialog: plf\n```", plf=b"((('thai',0.9,1),('tie',0.1,1),),)")
    handle(session, {"do": "score", "turn": 0, "arc": 0, "value": "0.3"})
    assert session.is_edited and reopened(talk).slides[0].cue.lattices


def test_a_talk_that_names_its_dialog_comes_back_to_it(session):
    talk = staged(session, "---\nuser: greek food\n---\n```scene pooling\n```")
    session.show(examples()[1])
    talk.come_back()
    assert session.dialog == talk.script.deck.cue.dialog and talk.shows(session.dialog)
