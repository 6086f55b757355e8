"""`cnet-tracker simulate`."""

from typing import Annotated

import typer
from msgspec.structs import asdict, astuple

from tracker.cli.chat import ConfirmOption, VenuesOption, noted_venues
from tracker.cli.common import (
    DataOption,
    JsonOption,
    Split,
    TrackerOption,
    print_json,
    say,
)
from tracker.conversation import CONFIRM_BELOW, Policy
from tracker.conversation.callers import draw_goals, real_voices, simulated_voices
from tracker.conversation.simulation import MOST_TURNS, Summary, lead
from tracker.conversation.simulation import simulate as simulated
from tracker.conversation.venues import is_restaurants
from tracker.corpora.dstc2.corpus import Corpus, find_corpus
from tracker.errors import InputError
from tracker.model import DEFAULT_MODEL
from tracker.phrasing import counted
from tracker.rivals import load_trackers

_WORD_ERROR_RATE = 0.3


def simulate(
    model: TrackerOption = DEFAULT_MODEL,
    against: Annotated[
        str | None, typer.Option(metavar="M", help="The same callers also call this tracker.")
    ] = None,
    calls: Annotated[int, typer.Option(metavar="N", min=1, max=100_000, help="How many callers.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", min=0, help="One seed always gives the same calls.")] = 1,
    data: DataOption = None,
    split: Annotated[
        Split | None,
        typer.Option(case_sensitive=False, help="Whose cnets they speak through. By default, dev."),
    ] = None,
    word_error_rate: Annotated[
        float | None,
        typer.Option(
            metavar="R", help=f"Simulate the errors instead. Without DSTC2 it is {_WORD_ERROR_RATE}."
        ),
    ] = None,
    venues: VenuesOption = None,
    confirm_below: ConfirmOption = CONFIRM_BELOW,
    json: JsonOption = False,
) -> None:
    """Let simulated callers with goals talk to the system, and count the right offers."""
    if word_error_rate is not None and (data or split):
        raise InputError(
            "callers speak through DSTC2's cnets or through simulated errors, not both",
            "data",
            "word_error_rate",
        )
    trackers = load_trackers(*(each for each in (model, against) if each is not None))
    ontology = trackers[0].ontology
    if trackers[-1].ontology.goals.keys() != ontology.goals.keys():
        raise InputError(f"{trackers[-1].name} does not track the slots {', '.join(ontology.goals)}")
    if (data or split) and not is_restaurants(ontology):
        raise InputError(
            f"DSTC2's callers ask for restaurants, and {trackers[0].name} tracks other slots",
            "word_error_rate",
        )
    policy = Policy.of(ontology, noted_venues(venues, ontology), confirm_below)

    found = find_corpus() if word_error_rate is None and is_restaurants(ontology) else None
    if data or split or found:
        corpus = found if found and not data else Corpus(data)
        voices = real_voices(corpus.calls(split or Split.DEV))
        goals, heard = draw_goals(policy, calls, seed, voices), f"real cnets of dstc2_{split or Split.DEV}"
    else:
        rate = _WORD_ERROR_RATE if word_error_rate is None else word_error_rate
        goals, heard = draw_goals(policy, calls, seed), f"{rate * 100:g}% simulated word errors"
        voices = simulated_voices(goals, rate, seed)
    runs = [simulated(each, policy, goals, voices, seed) for each in trackers]

    results = [
        {"model": each.name, **asdict(Summary.of(run))} for each, run in zip(trackers, runs, strict=True)
    ]
    if json:
        about = {"heard_through": heard, "seed": seed, "confirm_below": confirm_below}
        if against is not None:
            _, difference, low, high = astuple(lead(*runs))
            about["against"] = results[1] | {"difference": difference, "low": low, "high": high}
        print_json(results[0] | about)
        return
    width = max(len(each.name) for each in trackers)
    print(f"{counted(calls, 'simulated caller')}, heard through {heard}")
    print(f"{'':{width}}  first offer right  right within {MOST_TURNS} turns  turns")
    for each in results:
        figures = "{first_offer_right:19.3f}{success:23.3f}{turns:7.2f}".format_map(each)
        say(f"{each['model']:{width}}{figures}")
    if against is not None:
        ahead = lead(*runs)
        say("", f"Right first offers differ by {ahead.points} points", ahead.interval)
