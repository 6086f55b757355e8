"""The recording is the Piper voice en_US-ljspeech-medium saying "I want a cheap Thai restaurant"."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import soxr

from tests.benchmarks.speech import among_patterns, sentences
from tests.speech.test_recording import wav
from tracker.formats import read_bytes, read_file
from tracker.model import load_model
from tracker.speech import Recording, language_model, read_sound, recognise
from tracker.speech.patterns import CHOICES, EVERYDAY_WORDS
from tracker.speech.recording import RATE
from tracker.speech.sphinx import lattice_text

CHEAP_THAI = Path(__file__).with_name("cheap_thai.wav")
SAID = ["i", "want", "a", "cheap", "thai", "restaurant"]


pytestmark = pytest.mark.usefixtures("pocketsphinx")


@pytest.fixture(scope="module")
def recording():
    return read_sound(CHEAP_THAI.read_bytes())


def test_a_wav_file_becomes_beliefs():
    reading = read_file(CHEAP_THAI)
    [dialog] = reading.dialogs
    cnet = dialog.turns[0].cnet
    assert (reading.format, cnet.best_path()) == ("wav", SAID)
    assert reading.lattices["cheap_thai", 0].arc_count > cnet.arc_count
    [beliefs] = load_model("cnet-gru").track(dialog)
    assert (beliefs.top("food"), beliefs.top("pricerange")) == ("thai", "cheap")


def test_stereo_at_another_rate_is_heard_alike(recording):
    samples = soxr.resample(recording.samples, RATE, 44_100)
    data = wav(np.outer(samples, [0.0, 0.5]), 44_100, "PCM_24")
    assert read_bytes(data, "a").dialogs[0].turns[0].cnet.best_path() == SAID


@pytest.mark.parametrize("format", ["AIFF", "FLAC", "OGG", "MP3"])
def test_other_kinds_of_sound_are_heard_alike(recording, format):
    data = wav(recording.samples, RATE, None, format)
    assert read_bytes(data, "a").dialogs[0].turns[0].cnet.best_path() == SAID


def test_noise_widens_the_cnet(recording):
    assert recognise(recording.with_noise(5)).cnet.arc_count > 2 * recognise(recording).cnet.arc_count


def test_recognitions_at_once_do_not_affect_each_other(recording):
    recordings = [recording, recording.with_noise(10)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(recognise, recordings * 2))
    assert together[:2] == together[2:] == [recognise(each) for each in recordings]


@pytest.mark.parametrize("samples", [np.zeros(RATE), np.full(1, 0.5), np.full(300, 0.1)])
def test_silence_and_clicks_give_no_words(samples):
    reading = read_bytes(Recording(samples.astype(np.float32)).wav(), "a")
    assert reading.dialogs[0].turns[0].cnet.best_path() == []
    assert "No words were heard." in [each.text for each in reading.assumptions]


def test_the_recognisers_own_file_opens_as_a_lattice(recording):
    cnet = read_bytes(lattice_text(recording).encode(), "a.slf").dialogs[0].turns[0].cnet
    assert [word for word in cnet.best_path() if word != "!SENT_START"][-3:] == SAID[-3:]


def test_the_patterns_have_the_models_values():
    goals = load_model("cnet-gru").ontology.goals
    for slot, name in (("food", "food"), ("area", "area"), ("pricerange", "price")):
        assert set(CHOICES[name].split("|")) == set(goals[slot]) - {"none", "dontcare"}


def test_every_word_has_a_pronunciation():
    pronounced = set(language_model.build()[1])
    words = {word for sentence in language_model.training_sentences() for word in sentence.split()}
    assert {"australasian", "gastropub", "halal", "panasian"} <= words
    assert words.union(EVERYDAY_WORDS.split()) <= pronounced


def test_benchmark_sentences_are_not_among_the_patterns():
    assert all(map(language_model.is_pattern, language_model.training_sentences()[::20]))
    assert among_patterns([{"sentence": "Hello, I want Thai food."}]) == ["Hello, I want Thai food."]
    assert len({row["sentence"] for row in sentences("test")}) == 50
    assert among_patterns(sentences("test") + sentences("tune")) == []
