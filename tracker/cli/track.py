"""`cnet-tracker track`."""

from collections.abc import Sequence

from tracker.beliefs import Beliefs
from tracker.cli.common import JsonOption, SavedModelOption, ThresholdOption, note, print_json, say
from tracker.cli.reading import as_saved, reads_file
from tracker.dialog import Dialog
from tracker.formats import Reading
from tracker.model.coverage import warnings
from tracker.rivals import Rival, is_rival, load_tracker


@reads_file
def track(
    reading: Reading,
    model: SavedModelOption = None,
    threshold: ThresholdOption = None,
    json: JsonOption = False,
) -> None:
    """Print the beliefs after each turn of FILE. A ? marks a top value under 0.5, which is only a guess."""
    loaded, cleaning = (
        (load_tracker(model), None) if model and is_rival(model) else as_saved(reading, model, threshold)
    )
    dialogs = reading.dialogs
    for text in () if isinstance(loaded, Rival) else warnings(dialogs, loaded):
        note(f"warning: {text}")
    tracked = zip(dialogs, loaded.track_many(dialogs, threshold, cleaning=cleaning), strict=True)
    if json:
        print_json({"dialogs": [{"id": dialog.id, "turns": beliefs} for dialog, beliefs in tracked]})
    else:
        for dialog, beliefs in tracked:
            _print_dialog(dialog, beliefs)


def _print_dialog(dialog: Dialog, beliefs: Sequence[Beliefs]) -> None:
    say(dialog.id)
    for number, (turn, each) in enumerate(zip(dialog.turns, beliefs, strict=True), 1):
        goals = [
            f"{slot}={each.top(slot)}{'?' * each.is_unsure(slot)} {values[each.top(slot)]:.2f}"
            for slot, values in each.goals.items()
        ]
        requests = [f"request({slot}) {p:.2f}" for slot, p in each.requests.items() if p >= 0.5]
        say(f"{number:4}  {' '.join(turn.cnet.best_path()) or '(nothing heard)'}")
        say(f"      {'   '.join(goals + requests)}")
