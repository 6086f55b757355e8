import io

import numpy as np
import pytest
import soundfile

from tests.formats.reading import CASES
from tracker.errors import InputError
from tracker.speech import read_sound
from tracker.speech.recording import MAX_SECONDS, RATE, is_sound


def tone(rate, seconds=0.5):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(rate * seconds)) / rate)


def wav(samples, rate=RATE, subtype="PCM_16", format="WAV"):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, subtype, format=format)
    return file.getvalue()


@pytest.mark.parametrize(
    ("rate", "subtype", "format", "gains"),
    [
        (8_000, "ULAW", "WAV", [1]),
        (11_025, "PCM_U8", "WAV", [1]),
        (16_000, "PCM_16", "WAV", [1]),
        (22_050, "DOUBLE", "RF64", [1]),
        (44_100, "PCM_24", "WAVEX", [1, 1]),
        (48_000, "FLOAT", "WAV", [1, -1]),
        (96_000, "PCM_32", "WAV", [1, 1]),
    ],
)
def test_any_rate_format_and_channels_give_one_sound(rate, subtype, format, gains):
    recording = read_sound(wav(np.outer(tone(rate), gains), rate, subtype, format))
    assert recording.seconds == pytest.approx(0.5, abs=1e-3)
    assert recording.samples[100:7_900] == pytest.approx(tone(RATE)[100:7_900], abs=0.03)


@pytest.mark.parametrize("format", ["AIFF", "FLAC", "OGG", "MP3", "AU", "CAF", "NIST", "W64"])
def test_other_kinds_of_sound_are_recognised_and_read(format):
    data = wav(tone(44_100), 44_100, None, format)
    assert is_sound(data)
    assert read_sound(data).samples[500:7_500] == pytest.approx(tone(RATE)[500:7_500], abs=0.05)


@pytest.mark.parametrize("format", ["AIFF", "FLAC", "OGG", "MP3", "AU", "CAF", "RF64", "WAV", "NIST", "W64"])
def test_other_kinds_are_refused_when_cut_off(format):
    data = wav(np.random.default_rng(0).normal(0, 0.1, 3 * RATE), RATE, None, format)
    cut = data[: len(data) // 2]
    assert is_sound(cut)
    with pytest.raises(InputError, match="cut off"):
        read_sound(cut)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", ["OggS and bacon", "i want thai food\n" * 500], ids=len)
def test_text_is_not_sound(text, encoding):
    assert not is_sound(text.encode(encoding))


@pytest.mark.parametrize("length", [b"\xff\xff\xff\xff", b"\0\0\0\0"])
def test_a_file_written_to_a_pipe_has_no_true_length(length):
    data = wav(tone(RATE))
    assert read_sound(data[:40] + length + data[44:]).seconds == 0.5


@pytest.mark.parametrize(
    ("format", "tag"), [("WAV", b"id3 \0\4\0\0" + bytes(1024)), ("MP3", b"TAG" + bytes(125))]
)
def test_a_tag_after_the_sound_is_not_more_sound(format, tag):
    assert read_sound(wav(tone(RATE), subtype=None, format=format) + tag).seconds == 0.5


@pytest.mark.parametrize("codec", ["OPUS", "VORBIS"])
def test_ogg_is_refused_wherever_it_is_cut(codec):
    data = wav(np.random.default_rng(0).uniform(-0.5, 0.5, 4 * RATE), subtype=codec, format="OGG")
    assert read_sound(data).seconds == pytest.approx(4, abs=0.05)
    for end in (*range(500, len(data), len(data) // 25), data.rfind(b"OggS"), len(data) - 1):
        with pytest.raises(InputError, match="cut off"):
            read_sound(data[:end])


@pytest.mark.parametrize("tail", [bytes(2000), b"ID3\4" + b"title " * 100], ids=["padding", "ID3"])
def test_padding_after_a_wav_is_not_more_sound(tail):
    assert read_sound(wav(tone(RATE)) + tail).seconds == 0.5


def test_mu_law_bytes_do_not_pass_for_a_chunk():
    with pytest.raises(InputError, match="misstates its length"):
        read_sound(wav(tone(8_000), 8_000, "ULAW") + b"nopq" * 500)


@pytest.mark.parametrize("level", [20, 5])
def test_noise_has_the_chosen_level_and_follows_its_seed(level):
    clean = read_sound(wav(tone(RATE) / 4))
    noisy = clean.with_noise(level)
    ratio = np.mean(clean.samples**2) / np.mean((noisy.samples - clean.samples) ** 2)
    assert 10 * np.log10(ratio) == pytest.approx(level, abs=0.2)
    assert noisy.wav() == clean.with_noise(level).wav() != clean.with_noise(level, seed=1).wav()


def test_loud_noise_never_clips():
    assert np.abs(read_sound(wav(tone(RATE) * 1.9)).with_noise(0).samples).max() == pytest.approx(1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not WAV, FLAC"),
        (b"\0\0\0\x20ftypM4A " + bytes(100), "Convert it:\n    ffmpeg"),
        (wav(tone(RATE))[:5_000], "cut off after 0.2 s"),
        ((CASES / "other" / "piped-vbr.mp3").read_bytes(), "only its first 0.6 s can be read"),
        (2 * wav(tone(RATE, 2), subtype=None, format="MP3"), "only its first 2.0 s"),
        (wav(tone(RATE))[:40] + (1000).to_bytes(4, "little") + wav(tone(RATE))[44:], "only its first 0.0 s"),
        (wav(tone(RATE))[:30], "header is damaged"),
        (wav(np.zeros(0)), "holds no sound"),
        (wav(np.append(tone(RATE), np.nan), subtype="FLOAT"), r"sample at 0\.500 s is not a finite"),
        (wav(tone(100), 100), "sample rate is 100 Hz"),
        (wav(np.zeros((10, 9))), "9 channels"),
        (wav(np.zeros(4_000 * (MAX_SECONDS + 1)), 4_000), f"the limit is {MAX_SECONDS} s"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(data, message):
    with pytest.raises(InputError, match=message):
        read_sound(data)
