"""The JavaScript forward pass, cleaning and notation give what Python's do."""

import base64
import json
import random
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest

import tracker
from tests.made_up import coffee_dialogs, random_model, tiny_model
from tests.model.models import CONFIGS, every_model, flat, model_named
from tracker.corpora.dstc2.corpus import Corpus
from tracker.dialog import Act, Cnet, Dialog, Turn
from tracker.dialog.acts import format_acts
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.references import reference_path
from tracker.dialog.words import normalise, parts, spoken_words
from tracker.errors import InputError
from tracker.formats import read_bytes
from tracker.live.bundle import script
from tracker.live.contents import TWIN_CELLS, TWIN_POOLINGS
from tracker.live.dialogs import dialog_data
from tracker.live.models import model_card, model_weights
from tracker.live.numbers import exactly
from tracker.live.recording import Recording
from tracker.live.rules import rules
from tracker.model import load_model, shipped_models

TOLERANCE = 1e-4
PLAIN_WORDS = ["thai", "italian", "modern", "european", "north", "food", "cheap", "phone", "latte", "<eps>"]
ODD_WORDS = [
    *("Thai.", "NORTH", "thai(2)", "(2)", "uh", "Um,", "[noise]", "<unk>", "[UNK]", "!NULL", "#7", "#٧", "ε"),
    *("modern-european", "north/thai", "gastro-pub", "a-b-c-d-e-f-g-h-i", "--", "uh-um", "thai–uh", "-pau-"),
    *(
        "ｔｈａｉ",
        "İ",
        "ΟΔΟΣ",
        "ﬁsh",
        "café",
        "café",
        "寿司",
        "🍜",
        "\U0001d42d\U0001d421ai",
        "\uffff",
        "7",
        "0.5",
    ),
    *("__proto__", "constructor", "<b>x</b>", '"', "\\", "++x++", "food:", "request()", "\ufeffthai", "$5"),
]
EDITS = ["score"] * 3 + ["epsilon", "word", "rival", "remove", "step", "acts", "addTurn", "removeTurn"]


@pytest.fixture(scope="module")
def twin(browser):
    page = browser.new_page()
    page.add_script_tag(content=script(Path(__file__).with_name("twin.mjs")), type="module")
    page.wait_for_function("window.twin")

    def call(name, **arguments):
        return json.loads(page.evaluate(f"twin.{name}", json.dumps(arguments)) or "null")

    yield call
    page.close()


def random_dialog(chance):
    def word():
        return chance.choice(PLAIN_WORDS if chance.random() < 0.6 else ODD_WORDS)

    def step():
        shares = {word(): chance.choice([0, 0.0004, 0.05, 0.3, 0.3, 1]) for _ in range(chance.randint(1, 5))}
        scale = chance.choice([1, 1, 0.6, 0.995, 1.3]) / (sum(shares.values()) or 1)
        return {each: min(share * scale, 1.0) for each, share in shares.items()}

    def turn():
        acts = [
            Act("Request", (("food", None),)),
            Act("expl-conf", (("Food", f"{word()} {word()}"),)),
            Act("inform", (("count", "3"), ("phone", word()))),
            Act("inform", (("count", "3"),)),
            Act("welcomemsg"),
        ]
        cnet = Cnet.from_scores(step() for _ in range(chance.randint(0, 5)))
        prompt = " ".join(word() for _ in range(chance.randint(0, 3)))
        return Turn(cnet, tuple(chance.sample(acts, chance.randint(0, 3))), prompt)

    return Dialog("random", tuple(turn() for _ in range(chance.randint(1, 3))))


def random_edits(chance, count):
    return [
        {
            "kind": chance.choice(EDITS),
            "places": [chance.random() for _ in range(3)],
            "word": chance.choice(PLAIN_WORDS + ODD_WORDS),
            "score": chance.choice([0, 1, 0.0005, chance.random(), chance.random()]),
        }
        for _ in range(count)
    ]


def unpacked(value):
    if "data" not in value:
        return value
    return np.frombuffer(base64.b64decode(value["data"]), value["type"])


def assert_same(computed, expected, place=""):
    """`expected` may leave out rows, and values too alike to rank may swap names."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_same(computed[key], value, f"{place}.{key}")
    elif isinstance(expected, float):
        assert abs(computed - expected) < TOLERANCE, place
    elif isinstance(expected, np.ndarray):
        assert np.abs(computed - expected).max() < TOLERANCE, place
    elif isinstance(expected, list) and [type(each) for each in expected] == [str, float]:
        assert abs(computed[1] - expected[1]) < TOLERANCE, place
        assert computed[0] == expected[0] or not 0.001 < expected[1] < 0.999, place
    elif isinstance(expected, list):
        assert len(computed) == len(expected), place
        for index, value in enumerate(expected):
            assert_same(computed[index], value, f"{place}[{index}]")
    elif expected is not None or ".rows[" not in place:
        assert computed == expected, place


def opened(file):
    return read_bytes(file.encode(), "saved.json").dialogs[0]


def assert_parity(twin, model, cases, cleaning=None, member=0):
    """Each case is a dialog and its edits. Python tracks the file that the page would save."""
    cleaning = model.cleaning_for(None, cleaning)
    card, weights = model_card(model, cleaning, member), model_weights(model)
    twin("load", card=card, weights=weights, rules=rules())
    for dialog, edits in cases:
        results = twin("traces", dialog=dialog_data(dialog), edits=edits)
        assert dialog_data(opened(results[0]["file"])) == dialog_data(dialog)
        for result in results:
            trace = model.trace(opened(result["file"]), cleaning=cleaning, member=member)
            outputs = np.array([turn["outputs"] for turn in result["turns"]])
            assert np.abs(outputs - flat(turn.beliefs for turn in trace.turns)).max() < TOLERANCE
            recording = Recording(trace, pack=exactly)
            computed = [sheet for turn in result["turns"] for sheet in turn["sheets"]]
            expected = recording.data()["sheets"].values()
            assert_same(
                *([json.loads(each, object_hook=unpacked) for each in side] for side in (computed, expected))
            )


def random_cases(seed, count=4):
    chance = random.Random(seed)
    return [(random_dialog(chance), random_edits(chance, 3)) for _ in range(count)]


@every_model
def test_random_dialogs_and_edits(twin, name):
    assert_parity(twin, model_named(name), random_cases(name))


@pytest.mark.parametrize("name", shipped_models())
def test_real_dialogs(twin, name, dstc2_dir):
    corpus, chance = Corpus(dstc2_dir), random.Random(name)
    dialogs = [corpus.dialog(id, "dev") for id in chance.sample(corpus.ids("dev"), 2)]
    assert_parity(twin, load_model(name), [(dialog, []) for dialog in dialogs])


def test_a_trained_model_with_other_slots(twin):
    edits = random_edits(random.Random(0), 4)
    assert_parity(twin, tiny_model(), [(dialog, edits) for dialog in coffee_dialogs(3)])


def test_a_later_member_of_a_mixed_ensemble(twin):
    model = random_model(CONFIGS["gru-average"], CONFIGS["bilstm"], CONFIGS["bigru-match"])
    assert_parity(twin, model, random_cases(1), member=1)


@pytest.mark.parametrize("name", ["cnet-gru-everyday", "cnet-bilstm", "ensemble"])
@pytest.mark.parametrize("pooling", TWIN_POOLINGS)
def test_every_intervention_that_both_run(twin, name, pooling):
    model = load_model(name)
    first, second, *_ = model.members[0].forward_cell.spec.quantities
    holds = (
        tracker.Hold(first, 1.0, units="food", word=["thai", "italian", "latte"]),
        tracker.Hold(second, 0.25, units=[0, 5], direction="forward", member=0),
        tracker.Hold(first, 0.0, word="north"),
    )
    assert_parity(twin, model.intervene(*holds, tracker.Pool(pooling)), random_cases(pooling, 2))


def test_a_turn_of_several_sheets(twin):
    dialog = tracker.parse("user: " + "(thai .6 | north .3) modern-european " * 25)
    assert_parity(twin, model_named("bigru-match"), [(dialog, [])])


@pytest.mark.parametrize(
    "cleaning",
    [
        Cleaning(threshold=0),
        Cleaning(threshold=0.35),
        Cleaning(threshold=0.8),
        Cleaning(remove_interjections=False),
        Cleaning(fill_missing=False),
        Cleaning(best_path_only=True),
        Cleaning(system_words=True),
        Cleaning(unread_acts=("inform", "expl-conf")),
    ],
    ids=str,
)
def test_every_cleaning(twin, cleaning):
    model = replace(model_named("gru"), cleaning=cleaning)
    assert_parity(twin, model, random_cases(str(cleaning), 8))


def test_python_knows_what_the_twin_can_run(twin):
    assert twin("known") == [list(TWIN_CELLS), list(TWIN_POOLINGS)]


def random_turns(count=150):
    chance = random.Random(0)
    return [turn for _ in range(count) for turn in random_dialog(chance).turns]


def test_the_path_closest_to_the_transcript_is_found_alike(twin):
    chance = random.Random(0)
    turns = [
        msgspec.structs.replace(turn, transcript=" ".join(chance.choices(PLAIN_WORDS[:-1], k=3)))
        for turn in random_turns()
    ]
    paths = twin("paths", rules=rules(), **dialog_data(Dialog("", tuple(turns))))
    for turn, path in zip(turns, paths, strict=True):
        found = {
            step.hypotheses[at].id for step, at in zip(turn.cnet.steps, path, strict=True) if at is not None
        }
        assert found == reference_path(turn.cnet, turn.transcript), turn


def test_a_turn_spelt_for_its_field_reads_back(twin):
    turns = random_turns()
    for turn, text in zip(turns, twin("spellings", **dialog_data(Dialog("", tuple(turns)))), strict=True):
        if all(sum(step.values()) <= 1 for step in turn.cnet.scores()):
            [read] = twin("cnets", rules=rules(), texts=[text])
            assert len(read) == len(turn.cnet.steps), text


def random_texts(pieces, count=3000):
    chance = random.Random(0)
    return ["".join(chance.choices(pieces, k=chance.randint(1, 7))) for _ in range(count)]


def refused_as_none(read, text):
    try:
        return msgspec.json.decode(msgspec.json.encode(read(text)))
    except InputError:
        return None


def test_words_are_normalised_alike(twin):
    texts = ODD_WORDS + random_texts([*ODD_WORDS, *"-/[]+.#(3) \t\r\n\x1c\x85\u2028\u3000"])
    for text, result in zip(texts, twin("words", rules=rules(), texts=texts), strict=True):
        assert result == [normalise(text), list(parts(text)), spoken_words(text)], text


def test_the_notation_is_read_alike(twin):
    def scores(text):
        return [list(step.items()) for step in tracker.parse(f"user: {text}").turns[0].cnet.scores()]

    rivals = [
        "thai",
        " thai",
        " tie ",
        " .6",
        " 0,3",
        " 40%",
        " 1",
        " 7",
        ":.2",
        "=1e-2",
        " -.1",
        " nan",
        " ０.５",
    ]
    pieces = [*rivals, *"||;,/", " | ", '"a b"', '"', '"\\x"', "(2)", " ε", " <eps>", " 1.04", " 2.5"]
    inner = random_texts(pieces)
    texts = [f"({text})" for text in inner] + [f"a ({text}) b(1)" for text in inner[:300]]
    texts += random_texts([*pieces, "(", ")", " ("], 1000)
    results = twin("cnets", rules=rules(), texts=texts)
    for text, result in zip(texts, results, strict=True):
        assert result == refused_as_none(scores, text), text
    assert 0.2 < results.count(None) / len(results) < 0.8


def test_acts_are_read_alike(twin):
    def acts(text):
        return format_acts(tracker.parse(f"system: {text}\nuser: a").turns[0].acts)

    inner = random_texts(
        ["food", "slot", "=", "=", " ", "thai", ",", '"a, b)"', '"', '"\\x"', ") bye(", ");"]
    )
    texts = [f"request({text})" for text in inner] + inner[:300]
    results = twin("acts", rules=rules(), texts=texts)
    for text, result in zip(texts, results, strict=True):
        assert result == refused_as_none(acts, text), text
    assert 0.2 < results.count(None) / len(results) < 0.9
