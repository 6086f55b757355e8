"""How well models understand typed sentences: `python -m tests.benchmarks.everyday [MODEL…]`."""

import sys

from tests.model.sentences import KINDS, accuracies, nameless_words, stray_goals
from tracker import load_model
from tracker.model import DEFAULT_MODEL


def main(names):
    print(f"| Model | Set | {' | '.join(KINDS)} | stray goals |")
    for name in names:
        model = load_model(name)
        strays = len(stray_goals(model)) / len(nameless_words(model))
        for part in ("first", "final"):
            shares = " | ".join(f"{share:.0%}" for share in accuracies(model, part).values())
            print(f"| `{name}` | {part} | {shares} | {strays:.1%} |")


if __name__ == "__main__":
    main(sys.argv[1:] or [DEFAULT_MODEL, "1best-gru-everyday", "cnet-gru", "ensemble"])
