"""Sound as recognisers need it: mono, at 16 kHz. The sound libraries are imported on first use."""

import codecs
import io
import re
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from tracker.errors import InputError

RATE = 16_000
MAX_SECONDS = 60
MAX_CHANNELS = 8
RATES = range(4_000, 384_001)
# Programs that write to a pipe cannot know the length, and put 0 or a number from here up in its place.
_UNKNOWN_LENGTH = 0x7F00_0000

_CONTROL = re.compile(rb"[\0-\x08]")
# The library would take UTF-16's byte order mark for the start of an MP3 frame.
_TEXT_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF8)
_KNOWN_KINDS = re.compile(
    rb"(RIF[FX]|RF64)....WAVE|FORM....AIF|fLaC|OggS|ID3[\2-\4]|caff\0|NIST_1A", re.DOTALL
)
# MP4 and M4A, WebM, AMR, WMA and AAC.
_OTHER_KINDS = re.compile(rb"....ftyp|\x1a\x45\xdf\xa3|#!AMR|\x30\x26\xb2\x75|\xff[\xf1\xf9]", re.DOTALL)
_CONVERT = "convert it with: ffmpeg -i FILE speech.wav"
_MP3_LENGTH = re.compile(rb"(Xing|Info)\0\0\0")
_WRONG_SIZE = re.compile(r"(?:SSND|BODY|Data Size|riff|Riff size) *: (\d+) \(should be (\d+)\)")
_NO_END = re.compile(r"Junk after the last page|truncated")


@dataclass(frozen=True, eq=False)
class Recording:
    """Samples from -1 to 1. `source_rate` is the rate of the file that they came from."""

    samples: npt.NDArray[np.float32]
    source_rate: int = RATE

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    def with_noise(self, snr_db: float | None, seed: int = 0) -> "Recording":
        """Add white noise, `snr_db` decibels below the recording's power. One seed always gives one noise."""
        if snr_db is None:
            return self
        power = float(np.mean(np.square(self.samples, dtype=np.float64)))
        noise = np.random.default_rng(seed).standard_normal(len(self.samples))
        mixed = self.samples + noise * np.sqrt(power / 10 ** (snr_db / 10))
        return Recording(_unclipped(mixed), self.source_rate)

    def pcm(self) -> npt.NDArray[np.int16]:
        return np.round(self.samples * 32767).astype(np.int16)

    def wav(self) -> bytes:
        import soundfile

        file = io.BytesIO()
        soundfile.write(file, self.pcm(), RATE, format="WAV")
        return file.getvalue()


def is_sound(data: bytes) -> bool:
    """Damaged files count, and kinds that the library lacks, so that their refusal can name the cause."""
    if not _CONTROL.search(data, 0, 4096) or data.startswith(_TEXT_MARKS):
        return False
    if _KNOWN_KINDS.match(data) or _OTHER_KINDS.match(data):
        return True
    import soundfile

    try:
        soundfile.info(io.BytesIO(data))
    except soundfile.LibsndfileError:
        return False
    return True


def read_sound(data: bytes) -> Recording:
    """Any kind of file, sample format and usual rate. Channels are mixed down."""
    import soundfile
    import soxr

    try:
        with soundfile.SoundFile(io.BytesIO(_with_true_length(data))) as file:
            rate = int(file.samplerate)
            _check_size(rate, file.channels, file.frames)
            channels = file.read(file.frames, dtype="float32", always_2d=True)
            # An MP3 file's length is only an estimate, unless its first frame states it.
            stated = file.format != "MP3" or _MP3_LENGTH.search(data)
            if (stated and len(channels) < file.frames) or _is_cut_off(file.extra_info):
                raise InputError(f"the file is cut off after {len(channels) / rate:.1f} s")
    except soundfile.LibsndfileError as error:
        if not _KNOWN_KINDS.match(data):
            raise InputError(f"this is not WAV, FLAC, OGG, MP3, AIFF or the like; {_CONVERT}") from None
        cause = error.error_string.removeprefix("Error : ").rstrip(".")
        raise InputError(
            f"the sound is cut off, or its header is damaged or names an unknown codec ({cause})"
        ) from None
    if not len(channels):
        raise InputError("the file holds no sound")
    if len(bad := np.flatnonzero(~np.isfinite(channels).all(axis=1))):
        raise InputError(f"the sample at {bad[0] / rate:.3f} s is not a finite number")
    mono = _mixed_down(_unclipped(channels))
    return Recording(_unclipped(soxr.resample(mono, rate, RATE) if rate != RATE else mono), rate)


def _is_cut_off(log: str) -> bool:
    """The library reads what there is of a cut-off file, and says so only in its log."""
    sizes = ((int(promised), int(present)) for promised, present in _WRONG_SIZE.findall(log))
    return any(present + 8 < promised < _UNKNOWN_LENGTH for promised, present in sizes) or bool(
        _NO_END.search(log)
    )


def _with_true_length(data: bytes) -> bytes:
    """The library takes a WAV file's length of 0 at its word."""
    position = 12
    while data.startswith(b"RIFF") and position + 8 <= min(len(data), 1 << 20):
        name, size = (
            data[position : position + 4],
            int.from_bytes(data[position + 4 : position + 8], "little"),
        )
        position += 8
        if name == b"data":
            if (present := len(data) - position) < size < _UNKNOWN_LENGTH:
                raise InputError(
                    f"the file is cut off: its header promises {size:,} bytes, and {present:,} follow"
                )
            return data if size else data[: position - 4] + present.to_bytes(4, "little") + data[position:]
        position += size + size % 2
    return data


def _check_size(rate: int, channels: int, frames: int) -> None:
    if rate not in RATES:
        raise InputError(f"the sample rate is {rate:,} Hz; it must be from {RATES[0]:,} to {RATES[-1]:,} Hz")
    if channels > MAX_CHANNELS:
        raise InputError(f"the recording has {channels} channels; the limit is {MAX_CHANNELS}")
    if frames > MAX_SECONDS * rate:
        raise InputError(
            f"the recording lasts {frames / rate:,.1f} s; the limit is {MAX_SECONDS} s for a turn"
        )


def _mixed_down(channels: npt.NDArray[np.float32]) -> npt.NDArray[np.float32]:
    """The mean of the channels, after turning over any that is wired against the loudest one."""
    products = channels.T @ channels
    signs = np.where(products[products.diagonal().argmax()] < 0, -1, 1).astype(np.float32)
    return (channels @ signs / len(signs)).astype(np.float32)


def _unclipped(samples: npt.NDArray[np.floating]) -> npt.NDArray[np.float32]:
    return np.asarray(samples / np.abs(samples).max(initial=1.0), dtype=np.float32)
