"""PocketSphinx, from a recording to a lattice. It is optional, since some systems have no wheel for it."""

import math
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from importlib.util import find_spec
from itertools import count, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from tracker.dialog import EPSILON
from tracker.dialog.words import normalise
from tracker.errors import InputError, quoted
from tracker.lattice import Lattice, WeightedLattice, WeightedLink
from tracker.speech import language_model
from tracker.speech.domain import Domain
from tracker.speech.patterns import GENERAL_WORDS
from tracker.speech.pronunciation import Dictionary, pronunciations, sphinx_dictionary
from tracker.speech.recording import RATE, Recording

# About 1 over the decoder's language weight. Its own scale for posteriors gave more word errors.
ACOUSTIC_SCALE = 0.1
_OWN_SCALE = 1 / 20
# Fainter hypotheses are mostly short words heard in pauses, each with a step to itself.
CNET_FLOOR = 0.005

# The probability that the next word is a value of any slot, wherever English does not say otherwise.
_VALUE_SHARE = 0.2
_ENGLISH = "en-us/en-us.lm.bin"
# A new word's weight is its probability times the number of words in PocketSphinx's model of English.
_ENGLISH_WORDS = 72_547
# It holds a value's words together, so that the decoder takes them for one word.
_JOINER = "\N{NO-BREAK SPACE}"
_NODE = re.compile(r"^I=(\d+)\tt=(\S+)\tW=([^\t]+)", re.MULTILINE)
_LINK = re.compile(r"^J=\d+\tS=(\d+)\tE=(\d+)\ta=(\S+)\tp=(\S+)", re.MULTILINE)
_ENDS = re.compile(r"^start=(\d+)\nend=(\d+)", re.MULTILINE)


class _Lexicon(NamedTuple):
    """`shares` gives each value's probability. `mute` are the values that have no pronunciation."""

    dictionary: Dictionary
    shares: dict[str, float]
    mute: list[str]


def is_installed() -> bool:
    return find_spec("pocketsphinx") is not None


def require() -> None:
    if not is_installed():
        raise InputError(
            "PocketSphinx is not installed, since it has no wheel for this Python and system. Download "
            "Whisper, use Python 3.13, or build it with a C compiler: pip install pocketsphinx",
            "recogniser openai/whisper-base",
        )


def lattice_text(recording: Recording, domain: Domain | None = None) -> str:
    """The recogniser's own SLF file, or nothing if it found no path."""
    require()
    pcm = recording.pcm()
    if not pcm.any():
        return ""
    with tempfile.TemporaryDirectory(prefix="cnet-speech-") as name:
        # A decoder adapts to what it has heard, so a shared one would let one recording change the next.
        decoder = _domain_decoder(Path(name), domain) if domain else _restaurant_decoder(Path(name))
        decoder.start_utt()
        decoder.process_raw(pcm.tobytes(), full_utt=True)
        decoder.end_utt()
        if decoder.hyp() is None:
            return ""
        decoder.get_prob()  # This call is what fills in the links' posteriors.
        output = Path(name, "lattice.slf")
        decoder.get_lattice().write_htk(str(output))
        return output.read_text(encoding="utf-8")


def lattice_of(text: str, acoustic_scale: float, word_penalty: float) -> Lattice:
    """The file has no language scores, but another scale or penalty is a factor on each path's posterior."""
    if not (ends := _ENDS.search(text)):
        return Lattice()
    times = {int(node): float(time) for node, time, _ in _NODE.findall(text)}
    words = {int(node): word for node, _, word in _NODE.findall(text)}
    links = [(int(start), int(end), float(a), float(p)) for start, end, a, p in _LINK.findall(text)]
    leaving: dict[int, float] = defaultdict(float)
    for source, _, _, posterior in links:
        leaving[source] += posterior

    weighted: list[WeightedLink] = []
    new_nodes = count(-1, -1)

    def add(source: int, target: int, weight: float) -> None:
        """A link has the word of the node that it leaves. A value's words share its time evenly."""
        said = [EPSILON] if normalise(words[source], False) == EPSILON else words[source].split()
        nodes = [source, *(next(new_nodes) for _ in said[1:]), target]
        for place, node in enumerate(nodes[1:-1], 1):
            times[node] = times[source] + (times[target] - times[source]) * place / len(said)
        for word, (start, end) in zip(said, pairwise(nodes), strict=True):
            weighted.append(WeightedLink(start, end, word, weight + word_penalty * (word != EPSILON)))
            weight = 0.0

    for source, target, acoustic, posterior in links:
        share = math.log(posterior) - math.log(leaving[source]) if posterior else -math.inf
        add(source, target, share + (acoustic_scale - _OWN_SCALE) * acoustic)
    start, end = map(int, ends.groups())
    if normalise(words[end], False) != EPSILON:
        times[after := next(new_nodes)] = times[end]
        add(end, end := after, 0.0)
    return WeightedLattice(weighted, start, {end: 0.0}, times).normalised()[0]


def deafness(domain: Domain | None) -> str:
    known = "the model's values and words" if domain else "the words of restaurant requests"
    return f"It knows only {known}, and bends other speech into them. Whisper hears people far better."


def notes(domain: Domain | None) -> tuple[str, ...]:
    found = [
        f"PocketSphinx recognised the recording. {deafness(domain)}",
        f"Hypotheses that score below {CNET_FLOOR:g} are left out of the cnet.",
    ]
    if domain and (mute := _lexicon(domain).mute):
        found.append(f"It cannot hear values in other alphabets, such as {quoted(mute[0])}.")
    return tuple(found)


def english_shares(words: Iterable[str]) -> dict[str, float]:
    """Each word's probability in PocketSphinx's model of general English."""
    from pocketsphinx import Config, LogMath, NGramModel, get_model_path

    logs = LogMath()
    english = NGramModel(Config(loglevel="FATAL"), logs, get_model_path(_ENGLISH))
    return {word: logs.exp(english.prob([word])) for word in words}


def _restaurant_decoder(folder: Path) -> Any:
    arpa, dictionary = language_model.build()
    (folder / "model.lm").write_text(arpa, encoding="utf-8")
    return _decoder(folder, dictionary, lm=str(folder / "model.lm"))


def _domain_decoder(folder: Path, domain: Domain) -> Any:
    """PocketSphinx's model of English, cut down to the domain's words, with each value as a new word."""
    from pocketsphinx import NGramModel, get_model_path

    lexicon = _lexicon(domain)
    decoder = _decoder(folder, lexicon.dictionary, lm=None)
    english = NGramModel(decoder.config, decoder.logmath, get_model_path(_ENGLISH))
    for value, share in lexicon.shares.items():
        english.add_word(value, share * _ENGLISH_WORDS)
    decoder.add_lm("domain", english)
    decoder.activate_search("domain")
    return decoder


def _decoder(folder: Path, dictionary: Dictionary, lm: str | None) -> Any:
    from pocketsphinx import Decoder

    lines = (
        f"{word}({number}) {phones}\n" if number > 1 else f"{word} {phones}\n"
        for word, ways in dictionary.items()
        for number, phones in enumerate(ways, 1)
    )
    (folder / "words.dict").write_text("".join(lines), encoding="utf-8")
    return Decoder(lm=lm, dict=str(folder / "words.dict"), samprate=RATE, loglevel="FATAL")


@lru_cache(maxsize=2)
def _lexicon(domain: Domain) -> _Lexicon:
    english = sphinx_dictionary()
    wanted = {*domain.words, *domain.numerals, *(word.replace("'", "") for word in GENERAL_WORDS)}
    # The tracker's words have lost their apostrophes.
    dictionary = {word: ways for word, ways in english.items() if word.replace("'", "") in wanted}
    shares: dict[str, float] = defaultdict(float)
    mute = []
    for values in domain.values:
        for value in values:
            if ways := pronunciations(value, english):
                word = "".join(f"{each}{_JOINER}" for each in value.lower().split())
                dictionary[word] = ways
                shares[word] += _VALUE_SHARE / len(domain.values) / len(values)
            else:
                mute.append(value)
    return _Lexicon(dictionary, dict(shares), mute)
