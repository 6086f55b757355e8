"""Make the spoken examples again: `python -m demo.speech.make_examples`. It needs the `voice` extra.

Each turn is synthetic speech put through the app's own recogniser, and no cnet is edited. The script
searches for a turn that the 1-best model gets wrong and the cnet model right, so run it after retraining.
"""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import msgspec

from demo.speech.voice import VOICE, speak
from demo.workspace.resources import EXAMPLES_FOLDER
from demo.workspace.takes import MANIFEST, SPEECH_FOLDER, ExampleTake
from tracker.dialog import Dialog, Turn
from tracker.dialog.acts import parse_acts
from tracker.dialog.words import spoken_words
from tracker.formats import write
from tracker.model import load_model
from tracker.speech import Recognition, read_sound
from tracker.speech.sphinx import lattice_text
from tracker.storage import write_whole

MADE = f"Synthetic speech (Piper voice {VOICE}), recognised by PocketSphinx, unedited."
WELCOME = ("welcomemsg()", "Hello. What kind of restaurant are you looking for?")
# Common foods: the models know them best.
SEARCH = [("I am looking for {} food.", "italian")] + [
    ("I would like {} food, please.", food)
    for food in ("italian", "chinese", "danish", "swiss", "korean", "french", "spanish", "british", "greek")
]
SEEDS = 15
LUNCH_LEVEL = 25
# The food that was said must have this score, so that the example does not rest on one model's quirks.
GOOD_SCORE = 0.3
SEARCH_LEVELS = (20, 15, 10, 5, 0)
# The search stops at a turn on which both models are at least this sure, one wrongly and one rightly.
SURE_ENOUGH = 0.7


@dataclass(frozen=True)
class Spoken:
    take: ExampleTake
    wav: bytes
    slf: str

    @classmethod
    def of(cls, name: str, sentence: str, level: int | None, seed: int = 0) -> "Spoken":
        wav = _wav(sentence)
        slf = lattice_text(read_sound(wav).with_noise(level, seed))
        return cls(ExampleTake(name, sentence, level, seed), wav, slf)

    @cached_property
    def recognition(self) -> Recognition:
        return Recognition.from_slf(self.slf)

    def score(self, word: str) -> float:
        return max((step.get(word, 0.0) for step in self.recognition.cnet.scores()), default=0.0)

    def turn(self, system: tuple[str, str], requests: tuple[str, ...] = (), **goals: str) -> Turn:
        acts, said = system
        transcript = " ".join(spoken_words(self.take.sentence))
        return Turn(self.recognition.cnet, parse_acts(acts), said, transcript, tuple(goals.items()), requests)


def conversation() -> tuple[Dialog, list[Spoken]]:
    first = Spoken.of("lunch-1", "I would like a cheap Thai restaurant.", LUNCH_LEVEL)
    second = Spoken.of("lunch-2", "In the north of town.", LUNCH_LEVEL)
    third = Spoken.of("lunch-3", "What is the phone number?", LUNCH_LEVEL)
    goals = {"food": "thai", "pricerange": "cheap", "area": "north"}
    offer = "inform(food=thai) inform(pricerange=cheap) inform(area=north) offer(name=the lemon tree)"
    turns = (
        first.turn(WELCOME, food="thai", pricerange="cheap"),
        second.turn(("request(area)", "Which part of town?"), (), **goals),
        third.turn((offer, "The Lemon Tree is a cheap Thai place in the north."), ("phone",), **goals),
    )
    return Dialog("Spoken lunch order", turns, f"{MADE} Noise was added at {LUNCH_LEVEL} dB."), [
        first,
        second,
        third,
    ]


def rescue() -> tuple[Dialog, list[Spoken]]:
    """A turn whose cnet lacks the food on its best path, but gives it a good score.

    It is better still if the lattice's own best path lacks the food too.
    """
    cnet_model, best_model = load_model("cnet-gru"), load_model("1best-gru")
    found: list[tuple[bool, float, Dialog, Spoken]] = []
    for food, spoken in _candidates():
        turn = spoken.turn(WELCOME, food=food)
        if food in turn.cnet.best_path() or spoken.score(food) < GOOD_SCORE:
            continue
        lattice_errs = food not in spoken.recognition.lattice.best_path()
        source = (
            f"{MADE} Noise was added at {spoken.take.level} dB. A search picked it as one that cnet-gru "
            "gets right and 1best-gru, given the cnet’s best path, wrong."
        )
        if not lattice_errs:
            source += f" The lattice’s own best path does have “{food}”."
        dialog = Dialog("Spoken, and the cnet’s best path is wrong", (turn,), source)
        right, wrong = (model.track(dialog)[0].goals["food"] for model in (cnet_model, best_model))
        margin = min(right[food], max(belief for value, belief in wrong.items() if value != food))
        heard = " ".join(turn.cnet.best_path())
        print(f"{food} at {spoken.take.level} dB, heard as {heard!r}: ", end="")
        print(f"cnet-gru {right[food]:.2f}, 1best-gru {wrong[food]:.2f}", flush=True)
        if margin > 0.5:
            found.append((lattice_errs, margin, dialog, spoken))
        if lattice_errs and margin >= SURE_ENOUGH:
            break
    if not found:
        raise SystemExit("No recording was found that the cnet model gets right and the 1-best model wrong.")
    *_, dialog, spoken = max(found, key=lambda each: each[:2])
    return dialog, [spoken]


def _candidates() -> Iterator[tuple[str, Spoken]]:
    """Add noise until the food is in doubt, and then try other noises of that level."""
    for pattern, food in SEARCH:
        sentence = pattern.format(food.capitalize())
        for level in SEARCH_LEVELS:
            yield food, (spoken := Spoken.of("rescue", sentence, level))
            if (score := spoken.score(food)) < 0.9:
                if score > 0.02:
                    yield from (
                        (food, Spoken.of("rescue", sentence, level, seed)) for seed in range(1, SEEDS)
                    )
                break


@cache
def _wav(sentence: str) -> bytes:
    return speak(sentence).wav()


def main() -> None:
    examples = {"70-spoken-lunch.json": conversation(), "15-spoken-rescue.json": rescue()}
    SPEECH_FOLDER.mkdir(exist_ok=True)
    for name, (dialog, _) in examples.items():
        write_whole(EXAMPLES_FOLDER / name, write([dialog]).encode())
    spoken = [each for _, turns in examples.values() for each in turns]
    for each in spoken:
        write_whole(SPEECH_FOLDER / f"{each.take.name}.wav", each.wav)
        write_whole(SPEECH_FOLDER / f"{each.take.name}.slf.gz", gzip.compress(each.slf.encode(), mtime=0))
    write_whole(MANIFEST, msgspec.json.format(msgspec.json.encode([each.take for each in spoken])) + b"\n")


if __name__ == "__main__":
    main()
