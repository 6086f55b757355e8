"""Simulated cnets beside DSTC2's real ones: `python -m tests.benchmarks.corruption`. It needs DSTC2.

The transcripts of every third dev dialog are corrupted at their real cnets' error rate. The simulation's
figures came from the train split. Both kinds are cleaned as the models read them.
"""

import statistics
from itertools import islice

from msgspec.structs import replace

from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.inputs import Input
from tracker.dialog import EPSILON, Cnet, Dialog
from tracker.dialog.cleaning import Cleaning, clean
from tracker.dialog.references import reference_path, turn_errors, word_errors
from tracker.dialog.words import spoken_words
from tracker.speech.corruption import corrupt


def cleaned(turn):
    steps = ({each.word: each.score for each in step.hypotheses} for step in clean(turn.cnet, Cleaning()))
    return replace(turn, cnet=Cnet.from_scores(steps), transcript=" ".join(spoken_words(turn.transcript)))


def figures(turns):
    errors, right, wrong = word_errors(turns), [], []
    for turn in turns:
        on_path = reference_path(turn.cnet, turn.transcript)
        for best in (step.best for step in turn.cnet.steps if step.best.word != EPSILON):
            (right if best.id in on_path else wrong).append(best.score)
    steps = sum(len(turn.cnet.steps) for turn in turns)
    return {
        "word errors, best path": errors.best_rate,
        "word errors, closest path": errors.oracle_rate,
        "turns with no error": statistics.mean(not turn_errors(turn).best for turn in turns),
        "steps a word": steps / errors.words,
        "hypotheses a step": sum(turn.cnet.arc_count for turn in turns) / steps,
        "mean score of a right top word": statistics.mean(right),
        "mean score of a wrong top word": statistics.mean(wrong),
    }


def main():
    dialogs = islice(Corpus().stream("dev", Input.CNET), 0, None, 3)
    real = [cleaned(turn) for dialog in dialogs for turn in dialog.turns]
    [simulated] = corrupt([Dialog("", tuple(real))], word_errors(real).best_rate)
    print(f"{len(real):,} turns: real, simulated")
    for (name, figure), other in zip(
        figures(real).items(), figures(list(map(cleaned, simulated.turns))).values(), strict=True
    ):
        print(f"{name}: {figure:.2f}, {other:.2f}")


if __name__ == "__main__":
    main()
