"""Whisper is the real whisper-tiny. The CTC model is a tiny untrained one, since a real one has 380 MB."""

import json
import shutil

import numpy as np
import pytest
import torch

from tests.speech.test_recogniser import CHEAP_THAI, SAID
from tracker import Cnet, InputError, load_model, read
from tracker.dialog.words import normalise
from tracker.formats import read_file
from tracker.speech import WHISPER, Listener, Recording, hub, read_sound, recognise, whisper
from tracker.speech.recogniser import RECOGNISER_VARIABLE
from tracker.speech.recording import RATE

pytestmark = pytest.mark.usefixtures("transformers")


@pytest.fixture(scope="module")
def ctc_folder(transformers, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ctc")
    tokens = ["<pad>", "<s>", "</s>", "<unk>", "|", *"ABC"]
    (folder / "vocab.json").write_text(json.dumps({token: id for id, token in enumerate(tokens)}))
    transformers.Wav2Vec2CTCTokenizer(str(folder / "vocab.json")).save_pretrained(folder)
    transformers.Wav2Vec2FeatureExtractor().save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    torch.manual_seed(0)
    config = transformers.Wav2Vec2Config(vocab_size=8, conv_dim=[4] * 7, initializer_range=2.0, **sizes)
    transformers.Wav2Vec2ForCTC(config).save_pretrained(folder)
    return folder


def test_whisper_gives_real_rivals_and_a_belief(whisper_tiny):
    reading = read_file(CHEAP_THAI, recogniser=whisper_tiny)
    [dialog] = reading.dialogs
    cnet = dialog.turns[0].cnet
    steps = [{normalise(word): score for word, score in step.items()} for step in cnet.scores()]
    steps = [step for step in steps if max(step, key=step.get) != "<eps>"]
    assert all(step.get(word, 0) > 0.2 for word, step in zip(SAID, steps, strict=True))
    assert steps[SAID.index("thai")].keys() >= {"thai", "tie"}
    assert "sentence in English" in reading.assumptions[0].text
    [beliefs] = load_model("cnet-gru").track(dialog)
    assert beliefs.top("pricerange") == "cheap"


def test_whisper_hears_nothing_in_near_silence_and_refuses_an_unknown_language(whisper_tiny):
    silence = Recording(np.random.default_rng(0).normal(0, 1e-4, 3 * RATE).astype(np.float32))
    assert recognise(silence, Listener(whisper_tiny)).cnet == Cnet()
    with pytest.raises(InputError, match="does not know the language 'elvish'"):
        recognise(silence, Listener(whisper_tiny, "elvish"))


def test_whispers_branches_go_on_as_they_would_alone(whisper_tiny, monkeypatch):
    from tracker.speech import neural

    model, (features, tokenizer) = neural.loaded(hub.local_folder(whisper_tiny))
    monkeypatch.setattr(model.generation_config, "eos_token_id", [tokenizer.eos_token_id])
    monkeypatch.setattr(whisper, "_rejoins", lambda branch, best, end: len(branch.tokens) == 3)
    samples = read_sound(CHEAP_THAI.read_bytes()).with_noise(5).samples
    sound = features(samples, sampling_rate=RATE, return_tensors="pt").input_features
    prompt, _ = whisper.prompt_for(model.generation_config, "en")
    with torch.inference_mode():
        decoder = whisper._Decoder(model, sound, prompt, tokenizer.eos_token_id)
        best, branches = decoder.sentence()
        decoder.follow(branches, best)
        assert len(branches) > 8
        for branch in branches[::4]:
            decoder.cache = None
            logits = decoder._logits(prompt + best[: branch.start] + branch.tokens[:2])
            alone = decoder._words(logits[-3:])
            assert alone[0, branch.tokens[0]] == pytest.approx(branch.probability, abs=1e-3)
            assert alone[1:].argmax(1).tolist() == branch.tokens[1:]


def test_only_a_loop_cuts_whisper_short():
    assert whisper._before_loop([9, 8, *[1, 2, 3] * 5]) == 5
    assert whisper._before_loop([7] * 4) == whisper._before_loop(list(range(400))) == 0


def test_whisper_is_the_default_once_it_is_there_and_is_never_fetched_unasked(ctc_folder, monkeypatch):
    monkeypatch.delenv(RECOGNISER_VARIABLE)
    there = {}
    monkeypatch.setattr(hub, "local_folder", there.get)
    assert Listener(fetch=pytest.fail).settled().recogniser == "pocketsphinx"
    assert Listener(offer=lambda name: None).settled().recogniser == "pocketsphinx"
    assert Listener(offer=lambda name: there.update({name: ctc_folder})).settled().recogniser == WHISPER
    assert Listener().settled().recogniser == WHISPER
    assert Listener("pocketsphinx").settled().is_pocketsphinx


def test_long_sound_is_cut_for_whisper_where_it_is_quiet():
    samples = np.ones(58 * RATE, np.float32)
    samples[24 * RATE : 25 * RATE] = 0
    parts = list(whisper.windows(samples))
    assert 24 < len(parts[0]) / RATE < 25 and max(map(len, parts)) <= 30 * RATE
    assert np.array_equal(np.concatenate(parts), samples)


def test_a_ctc_folder_gives_the_cnet_of_its_frames(ctc_folder, transformers):
    samples = read_sound(CHEAP_THAI.read_bytes()).samples
    features = transformers.Wav2Vec2FeatureExtractor()(samples, sampling_rate=RATE, return_tensors="pt")
    logits = transformers.Wav2Vec2ForCTC.from_pretrained(ctc_folder)(**features).logits
    expected = Cnet.from_ctc(logits, ["<pad>", "<s>", "</s>", "<unk>", "|", *"abc"])
    [turn] = read(CHEAP_THAI, recogniser=ctc_folder)[0].turns
    assert turn.cnet.best_path() == expected.best_path() != []
    assert [step.times for step in turn.cnet.steps] == [step.times for step in expected.steps]


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.safetensors", None, "pickled weights are never loaded"),
        ("model.safetensors", "cut", "cannot be loaded"),
        ("config.json", None, "no readable config.json"),
        ("config.json", '{"model_type": "bert"}', "'bert' model, not Whisper or CTC"),
    ],
)
def test_an_unusable_folder_is_refused(ctc_folder, tmp_path, file, content, message):
    folder = shutil.copytree(ctc_folder, tmp_path / "broken")
    (folder / file).unlink()
    if content:
        (folder / file).write_text(content)
    with pytest.raises(InputError, match=message):
        read(CHEAP_THAI, recogniser=folder)


def test_nothing_is_downloaded_unasked(monkeypatch):
    monkeypatch.setattr(hub.Download, "of", lambda name: pytest.fail("the hub was asked"))
    with pytest.raises(InputError, match="has not been downloaded"):
        recognise(Recording(np.ones(RATE, np.float32)), Listener("nobody/no-model"))


def test_without_a_network_the_message_says_so(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match=r"not on this computer.*cannot be reached"):
        read(CHEAP_THAI, recogniser="nobody/no-model")


def test_a_misspelt_name_is_refused():
    with pytest.raises(InputError, match="not pocketsphinx, a folder, or a Hugging Face name"):
        read(CHEAP_THAI, recogniser="whisper")
