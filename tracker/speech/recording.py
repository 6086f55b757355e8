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
# Programs that write to a pipe cannot know the length, and put 0 or a huge number in its place.
_MOST_FRAMES_PROMISED = 1 << 25
_UNRECOGNISED = 1
_CONVERT = "ffmpeg -i FILE speech.wav"
_TAG_BYTES = 128
# What may follow the sound: a tag, or a chunk with a name and a small size. Anything else is more sound.
_TAG = re.compile(rb"\0?(?:APETAG|LYRICS|ID3|[\w ]{4}(?:...\0|\0...))", re.DOTALL)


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


class _Endless(io.BytesIO):
    """The library trims a header's length to the file's. Through this it reports what the header says."""

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        return super().seek(offset + (1 << 32) * (whence == io.SEEK_END), whence)


def is_sound(data: bytes) -> bool:
    """A damaged file counts, so that its refusal can name the cause."""
    # The library would take UTF-16's byte order mark for the start of an MP3 frame.
    if min(data[:4096], default=255) > 8 or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    import soundfile

    try:
        soundfile.info(io.BytesIO(data))
    except soundfile.LibsndfileError as error:
        return bool(error.code != _UNRECOGNISED)
    return True


def read_sound(data: bytes) -> Recording:
    """Any kind of file, sample format and usual rate, whole or not at all. Channels are mixed down."""
    import soundfile
    import soxr

    if data.startswith(b"RIFF"):
        data = data[:4096].replace(b"data\0\0\0\0", b"data\xff\xff\xff\xff", 1) + data[4096:]
    try:
        with soundfile.SoundFile(stream := io.BytesIO(data)) as file:
            rate, kind, promised = int(file.samplerate), file.format, file.frames
            _check_size(rate, file.channels, file.frames)
            channels, rest = file.read(file.frames, dtype="float32", always_2d=True), stream.read()
        if kind != "MP3":
            promised = soundfile.info(_Endless(data)).frames
        elif not re.search(rb"(Xing|Info)\0\0\0", data):
            promised = 0  # Only that frame states the length, which is otherwise an estimate.
    except soundfile.LibsndfileError as error:
        cause = error.error_string.removeprefix("Error : ").rstrip(".")
        if error.code == _UNRECOGNISED:
            raise InputError(
                "this is not WAV, FLAC, OGG, MP3 or the like. Convert it:", command=_CONVERT
            ) from None
        raise InputError(
            f"the sound is cut off, or its header is damaged or names an unknown codec ({cause})"
        ) from None
    if len(channels) < promised < _MOST_FRAMES_PROMISED or _lacks_its_end(data, kind, len(channels)):
        raise InputError(f"the file is cut off after {len(channels) / rate:.1f} s")
    if len(rest.strip(b"\0")) > _TAG_BYTES and not _TAG.match(rest):
        seconds = len(channels) / rate
        cause = f"only its first {seconds:.1f} s can be read, as it misstates its length. Convert it:"
        raise InputError(cause, command=_CONVERT)
    if not len(channels):
        raise InputError("the file holds no sound")
    if len(bad := np.flatnonzero(~np.isfinite(channels).all(axis=1))):
        raise InputError(f"the sample at {bad[0] / rate:.3f} s is not a finite number")
    mono = _mixed_down(_unclipped(channels))
    return Recording(_unclipped(soxr.resample(mono, rate, RATE) if rate != RATE else mono), rate)


def _lacks_its_end(data: bytes, kind: str, frames: int) -> bool:
    """In these three kinds the library reads what is there, and says nothing of the rest."""
    if kind == "OGG":
        page = data[data.rfind(b"OggS\0") :].ljust(27, b"\0")
        is_last, table = page[5] & 4, 27 + page[26]
        return not is_last or len(page) < table + sum(page[27:table])
    if kind == "NIST" and (stated := re.search(rb"sample_count -i (\d{1,12})", data[:1024])):
        return frames < int(stated[1])
    return kind == "W64" and len(data) < int.from_bytes(data[16:24], "little") < _MOST_FRAMES_PROMISED << 5


def _check_size(rate: int, channels: int, frames: int) -> None:
    if rate not in RATES:
        raise InputError(f"the sample rate is {rate:,} Hz; it must be from {RATES[0]:,} to {RATES[-1]:,} Hz")
    if channels > MAX_CHANNELS:
        raise InputError(f"the recording has {channels} channels; the limit is {MAX_CHANNELS}")
    if frames >> 60:
        raise InputError("the file does not state its length. Convert it:", command=_CONVERT)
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
