"""Speech to beliefs: `python -m tests.benchmarks.speech [RECOGNISER…]`.

It needs the `voice` extra, and espeak-ng. The sentences are dealt out among four synthetic
voices, and each is heard clean and in white noise. Settings are chosen on the tune sentences only. The time
is the CPU time of recognising on one thread, once the recogniser is loaded.
"""

import argparse
import csv
import re
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

import msgspec
import torch

from tracker import Cnet, Dialog, Turn, load_model
from tracker.dialog import WELCOME
from tracker.speech import Listener, hub, read_sound, recognise
from tracker.speech.language_model import is_pattern

SLOTS = ("food", "area", "pricerange")
RECOGNISERS = ("pocketsphinx", "openai/whisper-base", "facebook/wav2vec2-base-960h")
VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high", "espeak-ng")
WARM_UP = Path(__file__).parents[1] / "speech" / "cheap_thai.wav"
NOISES = {"clean": None, "5 dB": 5}


def sentences(split):
    with Path(__file__).with_name("speech_sentences.tsv").open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file, delimiter="\t") if row["split"] == split]


def among_patterns(rows):
    return [row["sentence"] for row in rows if is_pattern(re.sub(r"[^\w' ]", "", row["sentence"].lower()))]


def spoken(sentence, voice):
    from demo.speech.voice import speak

    if voice == "espeak-ng":
        return subprocess.run(
            [voice, "-v", "en-us", "--stdout", sentence], capture_output=True, check=True
        ).stdout
    return speak(sentence, voice).wav()


def kept(path, make):
    if not path.exists():
        path.write_bytes(make())
    return path.read_bytes()


@cache
def warm_up(recogniser):
    recognise(read_sound(WARM_UP.read_bytes()), Listener(recogniser, fetch=hub.download))


def timed(recording, recogniser):
    warm_up(recogniser)
    started = time.process_time()
    cnet = recognise(recording, Listener(recogniser)).cnet
    return msgspec.json.encode((cnet, time.process_time() - started))


def is_right(model, cnet, row):
    [beliefs] = model.track(Dialog("", (Turn(cnet, WELCOME),)))
    return all(beliefs.top(slot) == (row[slot] or "none") for slot in SLOTS)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("recognisers", nargs="*", default=RECOGNISERS)
    parser.add_argument("--split", default="test", choices=("test", "tune"))
    parser.add_argument("--sentences", type=int, help="Only the first so many.")
    parser.add_argument("--models", nargs=2, default=("cnet-gru-everyday", "1best-gru-everyday"))
    parser.add_argument("--keep", type=Path, help="A folder for the sound and the cnets, to go on from.")
    options = parser.parse_args()
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch:
        rows = sentences(options.split)[: options.sentences]
        report(options.recognisers, rows, options.models, options.keep or Path(scratch))


def report(recognisers, rows, model_names, folder):
    split = rows[0]["split"]
    if known := among_patterns(rows):
        raise SystemExit(f"These sentences are among the language model's patterns: {known}")
    voices = [VOICES[index % len(VOICES)] for index in range(len(rows))]
    recordings = [
        read_sound(kept(folder / f"{split}-{index}.wav", lambda: spoken(row["sentence"], voice)))  # noqa: B023
        for index, (row, voice) in enumerate(zip(rows, voices, strict=True))
    ]
    models = [load_model(name) for name in model_names]
    print(f"Sentences with all three slots right, of {len(rows)}: {' / '.join(model_names)}")
    print(
        "recogniser",
        "noise",
        *(f"{each} ({voices.count(each)})" for each in VOICES),
        "all",
        "time",
        sep=" | ",
    )
    for recogniser in recognisers:
        for noise, level in NOISES.items():
            right, seconds = {voice: [] for voice in VOICES}, 0.0
            for index, (row, voice, recording) in enumerate(zip(rows, voices, recordings, strict=True)):
                path = folder / f"{split}-{index}-{Path(recogniser).name}-{level}.json"
                heard = kept(path, lambda: timed(recording.with_noise(level, index), recogniser))  # noqa: B023
                cnet, spent = msgspec.json.decode(heard, type=tuple[Cnet, float])
                right[voice].append([is_right(model, cnet, row) for model in models])
                seconds += spent
            groups = [*right.values(), [pair for each in right.values() for pair in each]]
            cells = (" / ".join(str(sum(column)) for column in zip(*each, strict=True)) for each in groups)
            share = seconds / sum(recording.seconds for recording in recordings)
            print(recogniser, noise, *cells, f"{share:.2f}", sep=" | ", flush=True)


if __name__ == "__main__":
    main()
