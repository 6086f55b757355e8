"""`cnet-tracker corrupt`."""

from typing import Annotated

import typer

from tracker.cli.common import OutputOption, check_writable, note
from tracker.cli.convert import save
from tracker.cli.reading import reads_file
from tracker.dialog.references import word_errors
from tracker.formats import Reading
from tracker.speech.corruption import corrupt as corrupted


@reads_file
def corrupt(
    reading: Reading,
    word_error_rate: Annotated[
        float, typer.Option(metavar="R", help="Of the cnets' best paths, from 0 to 1. DSTC2's is about 0.3.")
    ],
    output: OutputOption = None,
    seed: Annotated[int, typer.Option(metavar="N", help="One seed always gives the same cnets.")] = 1,
) -> None:
    """Turn the text of FILE into simulated cnets, with rivals that sound alike. Labels are kept."""
    if output:
        check_writable(output, reading)
    turns = [turn for dialog in reading.dialogs for turn in dialog.turns]
    if any(turn.transcript is None and turn.cnet.arc_count > len(turn.cnet.steps) for turn in turns):
        note("note: some turns have a cnet and no transcript, so their best path is taken as what was said")
    dialogs = corrupted(reading.dialogs, word_error_rate, seed)
    save(dialogs, reading, output)
    if errors := word_errors(turn for dialog in dialogs for turn in dialog.turns):
        note(
            f"Simulated {errors.words:,} words: {errors.best_rate:.1%} word errors on the best paths, "
            f"and {errors.oracle_rate:.1%} on the closest paths."
        )
