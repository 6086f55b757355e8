"""How well models understand typed text: `python -m tests.benchmarks.everyday [MODEL…]`."""

import sys

from tests.model.sentences import SETS, accuracies, nameless_words, stray_goals
from tracker import load_model
from tracker.model import DEFAULT_MODEL


def main(names):
    models = list(map(load_model, names))
    print(f"| Kind | Set | {' | '.join(names)} |")
    for part in ("first", "final"):
        for name in SETS:
            found = [accuracies(model, name, part) for model in models]
            for kind in found[0]:
                print(f"| {kind} | {part} | {' | '.join(f'{each[kind]:.1%}' for each in found)} |")
    strays = (len(stray_goals(model)) / len(nameless_words(model)) for model in models)
    print(f"| stray goals | | {' | '.join(f'{share:.1%}' for share in strays)} |")


if __name__ == "__main__":
    main(sys.argv[1:] or [DEFAULT_MODEL, "1best-gru-everyday", "cnet-gru", "ensemble"])
