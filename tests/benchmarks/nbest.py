"""CPU time to read n-best lists of sentences of 49 words, up to the limit of 2,000. The target is 15 s."""

import random
import time

from tracker.formats import ReadOptions, read_bytes

WORDS, TARGET_SECONDS = 49, 15


def near_copy(number, rng):
    return [f"w{rng.randrange(10**6)}" if rng.random() < 0.2 else f"w{place}" for place in range(WORDS)]


def all_different(number, rng):
    return [f"w{number}x{place}" for place in range(WORDS)]


def shuffled(number, rng):
    """The same words in any order, which makes the most steps."""
    return [f"w{place}" for place in rng.sample(range(WORDS), WORDS)]


def seconds(sentence, count):
    rng = random.Random(0)
    text = "\n".join(f"{-number / 1000} {' '.join(sentence(number, rng))}" for number in range(count))
    started = time.process_time()
    read_bytes(text.encode(), "list", ReadOptions(format="nbest"))
    return time.process_time() - started


def main():
    seconds(near_copy, 2)
    print(f"{'sentences':16}{'500':>8}{'2,000':>8}{'ratio':>8}{'of target':>11}")
    for sentence in (near_copy, all_different, shuffled):
        few, many = seconds(sentence, 500), seconds(sentence, 2_000)
        name = sentence.__name__.replace("_", " ")
        print(f"{name:16}{few:8.2f}{many:8.2f}{many / few:8.1f}{many / TARGET_SECONDS:11.2f}", flush=True)


if __name__ == "__main__":
    main()
