"""CTC frames to a cnet: `python -m tests.benchmarks.ctc`. The time is CPU time, the best of two runs.

The frames are generated, 50 a second. Sharp ones spell words as a trained model does, with a doubtful token
now and then. Flat ones are noise, which fills the beam at every frame.
"""

import time

import numpy as np

from tracker import Cnet

MINUTE = 3_000
LETTERS = ["<pad>", "|", *"abcdefghijklmnopqrstuvwxyz'"]
PIECES = ["<blk>", *(f"{'▁' * (id % 2)}p{id}" for id in range(1, 1_000))]


def sharp(count, vocabulary, random):
    logits = random.normal(0, 1.5, (count, len(vocabulary))).astype(np.float32)
    tokens = np.where(random.random(count) < 0.2, 1, random.integers(2, len(vocabulary), count))
    said = random.random(count) < (0.3 if vocabulary is LETTERS else 0.1)
    logits[range(count), tokens * said] += 16
    doubtful = np.flatnonzero(said & (random.random(count) < 0.2))
    logits[doubtful, random.integers(len(vocabulary), size=len(doubtful))] += 15
    return logits


def flat(count, vocabulary, random):
    return random.normal(0, 2, (count, len(vocabulary))).astype(np.float32)


def seconds(frames, vocabulary):
    spent = []
    for _ in range(2):
        started = time.process_time()
        Cnet.from_ctc(frames, vocabulary)
        spent.append(time.process_time() - started)
    return min(spent)


def main():
    for kind, vocabulary in ((sharp, LETTERS), (sharp, PIECES), (flat, LETTERS)):
        random = np.random.default_rng(0)
        one, ten = (seconds(kind(count, vocabulary, random), vocabulary) for count in (MINUTE, 10 * MINUTE))
        print(
            f"{kind.__name__}, {len(vocabulary):,} tokens: a minute in {one:.2f} s, "
            f"ten in {ten:.2f} s, {ten / one:.1f} times as long"
        )


if __name__ == "__main__":
    main()
