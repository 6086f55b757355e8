"""Each writer's output is recognised, and reads back as what was written."""

import csv
import io
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.formats.reading import AWKWARD_WORDS, FILES, reading_of
from tracker.dialog import EPSILON, WELCOME, Act, Cnet, Dialog, Turn
from tracker.errors import InputError
from tracker.formats import read, write, writers

TRICKY = (
    *AWKWARD_WORDS,
    *(
        "'=x",
        "-ing",
        "@",
        "'em",
        "0.5",
        "7",
        "nan",
        "]",
        "[",
        "(a)",
        "a|b",
        '"',
        "\\",
        "a;b",
        "a,b",
        "ε",
        "#",
        "user:",
    ),
    *("word", "total", "寿司", "مرحبا", "read(2)", "a:0.5", ",", "%", EPSILON),
)
texts = st.sampled_from(TRICKY) | st.text(
    st.characters(categories=("L", "N", "P", "S")), min_size=1, max_size=6
).map(lambda text: unicodedata.normalize("NFC", text))
names = st.text("abcdefgh-", min_size=1, max_size=5)
spans = st.tuples(st.integers(0, 500), st.integers(0, 500)).map(lambda pair: (pair[0] / 100, sum(pair) / 100))
steps = st.dictionaries(texts, st.floats(0, 0.4), min_size=1, max_size=4) | texts.map(
    lambda word: {word: 1.0}
)
cnets = st.lists(st.tuples(steps, st.none() | spans), max_size=4).map(
    lambda pairs: Cnet.from_scores([step for step, _ in pairs], [times for _, times in pairs])
)
acts = st.builds(Act, names, st.lists(st.tuples(names, st.none() | texts), max_size=2).map(tuple))
turns = st.builds(
    Turn,
    cnets,
    st.lists(acts, max_size=2).map(tuple),
    st.just("") | texts,
    st.none() | st.just("") | texts,
    st.none() | st.dictionaries(names, texts, max_size=2).map(lambda goals: tuple(goals.items())),
    st.none() | st.lists(names, max_size=2).map(tuple),
)
dialogs = st.builds(Dialog, texts, st.lists(turns, min_size=1, max_size=3).map(tuple), st.just("") | texts)
files = st.lists(dialogs, min_size=1, max_size=2, unique_by=lambda dialog: dialog.id)

EVERY_TRICK = [Dialog("tricks", (Turn(Cnet.from_scores({word: 0.5} for word in TRICKY), WELCOME),))]


@pytest.mark.parametrize("to", ["json", "text", "csv"])
@settings(max_examples=60)
@given(written=files)
@example(written=EVERY_TRICK)
def test_whole_dialogs_round_trip(to, written):
    reading = reading_of(write(written, to))
    expected = [replace(dialog, source="Table") for dialog in written] if to == "csv" else written
    assert (reading.format, list(reading.dialogs)) == (to, expected)


@pytest.mark.parametrize("to", ["srilm", "kaldi"])
@settings(max_examples=60)
@given(written=st.lists(cnets, min_size=1, max_size=3))
@example(written=[EVERY_TRICK[0].turns[0].cnet])
def test_cnets_round_trip(to, written):
    # Kaldi's words cannot all be numbers, or they would be ids.
    written = [Cnet.from_text("hello"), *written]
    reading = reading_of(write([Dialog("a call", tuple(map(Turn, written)))], to))
    assert reading.format == to
    assert [dialog.id for dialog in reading.dialogs] == [f"a_call-{n + 1}" for n in range(len(written))]
    for cnet, dialog in zip(written, reading.dialogs, strict=True):
        back = dialog.turns[0].cnet
        assert back.scores() == [{w.replace(" ", "_"): p for w, p in step.items()} for step in cnet.scores()]
        assert to == "kaldi" or [step.times for step in back.steps] == [step.times for step in cnet.steps]


def test_no_cell_is_a_formula():
    words = ["=1+1", "+1", "-1+1", "@SUM(A1)", "a;=1+1"]
    turn = Turn(Cnet.from_text(" ".join(words)), (Act("-a"),), "=prompt", "=said")
    text = write([Dialog("=id", (turn,))], "csv")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert "'=1+1" in cells
    assert '"a;=1+1"' in text


def test_version_1_of_the_dialog_file_still_reads():
    first = Turn(
        Cnet.from_scores(
            [{"Thai": 0.6, "italian": 0.3, EPSILON: 0.1}, {"food": 1.0}], [(0.1, 0.5), (0.5, 0.9)]
        ),
        (Act("request", (("food", None),)),),
        "What kind of food?",
        "thai food",
        (("food", "thai"),),
        (),
    )
    second = Turn(Cnet.from_scores([{"phone": 0.9}]))
    assert read(FILES / "dialog_file_v1.json") == [Dialog("lunch", (first, second), "written for this test")]


def test_an_unknown_writer_lists_the_known():
    assert sorted(writers()) == ["csv", "json", "kaldi", "srilm", "text"]
    with pytest.raises(InputError, match="choose from csv, json, kaldi, srilm, text"):
        write(EVERY_TRICK, "pdf")


any_text = st.sampled_from(
    [*TRICKY, "a(b)", "fish, chips", "slot", "a\0b", " a", "", "(none)", "*DELETE*", "0"]
) | st.text(max_size=4)
any_slots = st.lists(st.tuples(any_text, st.none() | any_text), max_size=2).map(tuple)


def plain_turn(**parts):
    return Turn(**{"cnet": Cnet.from_text("thai"), "acts": WELCOME, **parts})


# Each is awkward in one part, so that most can be written.
awkward_turns = st.one_of(
    any_text.map(lambda word: plain_turn(cnet=Cnet.from_scores([{word: 0.5}, {"food": 1.0}]))),
    st.builds(Act, names | any_text, any_slots).map(lambda act: plain_turn(acts=(act,))),
    any_text.map(lambda text: plain_turn(system_text=text, transcript=text)),
    st.lists(st.tuples(any_text, any_text), max_size=2).map(lambda goals: plain_turn(goals=tuple(goals))),
    st.lists(any_text, max_size=2).map(lambda requests: plain_turn(requests=tuple(requests))),
)


@pytest.mark.parametrize("to", ["json", "text", "csv", "srilm", "kaldi"])
@settings(max_examples=60)
@given(id=names | any_text, turn=awkward_turns)
def test_whatever_is_written_reads_back_the_same_or_is_refused(to, id, turn):
    try:
        text = write([Dialog(id, (turn,))], to)
    except InputError:
        return
    [back] = reading_of(text, keep_ids=True).dialogs
    if writers()[to].whole:
        assert (back.id, back.turns) == (id, (turn,))
    else:
        spelt = [
            {"_".join(word.split()) or "_": p for word, p in step.items()} for step in turn.cnet.scores()
        ]
        assert back.turns[0].cnet.scores() == spelt


@pytest.mark.parametrize("to", ["json", "text", "csv"])
def test_slots_and_requests_are_quoted_where_they_need_it(to):
    acts = (Act("request", (("a(b)", None), ("slot", "x"))),)
    turn = plain_turn(acts=acts, goals=(("a(b)", "c"),), requests=("fish, chips",))
    assert reading_of(write([Dialog("a", (turn,))], to)).dialogs[0].turns == (turn,)


def test_a_nul_is_escaped_or_refused():
    dialog = Dialog("a", (plain_turn(cnet=Cnet.from_text("a\0b")),))
    assert reading_of(write([dialog], "text")).dialogs == (dialog,)
    with pytest.raises(InputError, match="cannot be written as csv and read back the same"):
        write([dialog], "csv")
