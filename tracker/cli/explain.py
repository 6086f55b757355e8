"""`cnet-tracker explain`."""

import dataclasses
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, islice
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
import numpy as np
import typer

from tracker.cli.common import JsonOption, SavedModelOption, ThresholdOption, note, say
from tracker.cli.reading import as_saved, reads_file
from tracker.errors import InputError, quoted
from tracker.formats import Reading
from tracker.progress import watched

if TYPE_CHECKING:
    from tracker.explanation import Explanation, Flip
    from tracker.trace import PassTrace, StepTrace, Trace

_LISTED = 12
_RECORDS_AT_ONCE = 1000
_HYPOTHESIS_FIELDS = ("turn", "part", "step", "word", "score", "contribution", "removal_effect")
_COUNTED_FROM_ONE = ("turn", "step")


@reads_file
def explain(
    reading: Reading,
    slot: Annotated[
        str, typer.Option(help="A goal slot such as food, or a request such as 'request(phone)'.")
    ],
    value: Annotated[str | None, typer.Option(help="By default, the top value.")] = None,
    turn: Annotated[int | None, typer.Option(min=1, help="From 1. By default, the last.")] = None,
    margin: Annotated[
        bool, typer.Option("--margin", help="Explain its lead over its strongest rival.")
    ] = False,
    flip: Annotated[bool, typer.Option("--flip", help="Also search for scores that make it win.")] = False,
    model: SavedModelOption = None,
    member: Annotated[int, typer.Option(min=1, help="Which member of an ensemble, from 1.")] = 1,
    threshold: ThresholdOption = None,
    json: JsonOption = False,
) -> None:
    """Give each hypothesis's exact contribution to a belief, and the effect of removing it."""
    from tracker import explanation
    from tracker.explanation.targets import turn_index

    dialog, *others = reading.dialogs
    if others:
        note(f"note: explaining {quoted(dialog.id)}, the first of {len(reading.dialogs)} dialogs (--dialog)")
    if flip and value is None:
        raise InputError("--flip needs the --value that should win")
    (loaded, cleaning), index = as_saved(reading, model, threshold), -1 if turn is None else turn - 1
    so_far = msgspec.structs.replace(dialog, turns=dialog.turns[: turn_index(dialog, index) + 1])
    trace = loaded.trace(so_far, cleaning=cleaning, member=member - 1)
    found = explanation.explain_trace(loaded, trace, slot, value, margin=margin)
    result = {"dialog": dialog.id, **_counted_from_one(found, "hypotheses"), "member": member}
    if flip:
        flipped = explanation.find_flip(loaded, dialog, slot, found.value, index, cleaning=cleaning)
        result["flip"] = flipped and [_counted_from_one(each, "arc") for each in flipped.changes]
    if json:
        _print_with_hypotheses(result, found, trace)
        return
    _print_explanation(found)
    if flip:
        say("", _flip_sentence(flipped, found.value))


def _print_with_hypotheses(result: dict[str, object], found: "Explanation", trace: "Trace") -> None:
    """A few steps at a time, since all of a long dialog's records would take gigabytes."""
    write, separator, hypotheses = sys.stdout.buffer.write, b"", iter(found.hypotheses)
    write(msgspec.json.encode(result | {"hypotheses": []}).removesuffix(b"]}"))
    for steps in _runs_of_steps(trace):
        forward, *backward = (
            _pass_columns(passes, found.slot) for passes in zip(*(step.passes for step in steps), strict=True)
        )
        some = list(islice(hypotheses, len(forward["writes"])))
        columns = {name: list(map(attrgetter(name), some)) for name in _HYPOTHESIS_FIELDS} | forward
        for name in _COUNTED_FROM_ONE:
            columns[name] = [None if each is None else each + 1 for each in columns[name]]
        if backward:
            columns["backward"] = _records(backward[0])
        write(separator + msgspec.json.encode(_records(columns))[1:-1])
        separator = b","
    write(b"]}\n")


def _counted_from_one(record: msgspec.Struct, *hidden: str) -> dict[str, object]:
    return {
        name: value + 1 if name in _COUNTED_FROM_ONE else value
        for name, value in msgspec.structs.asdict(record).items()
        if name not in hidden
    }


def _runs_of_steps(trace: "Trace") -> Iterator[list["StepTrace"]]:
    """The steps of a run are of one part of one turn, so their states are read out alike."""
    for turn in watched(trace.turns, "Reading the gates"):
        for _, part in groupby(turn.steps, attrgetter("part")):
            steps = list(part)
            most = max(1, _RECORDS_AT_ONCE // max(len(step.hypotheses) for step in steps))
            yield from (steps[start : start + most] for start in range(0, len(steps), most))


def _pass_columns(passes: Sequence["PassTrace"], slot: str) -> dict[str, list[Any]]:
    joined = {
        name: np.concatenate([each.activations[name] for each in passes]) for name in passes[0].activations
    }
    traced = dataclasses.replace(passes[0], activations=joined)
    slots = traced.lens.slots
    asked = slot if slot in traced.lens.ontology.goals else slots[-1]
    shares = {"writes": traced.writes, "erases": traced.erases}
    states = {"state_reads": traced.states, "candidate_reads": traced.candidate_states}
    return {
        name: _records(dict(zip(slots, rows.T.tolist(), strict=True)))
        for name, rows in shares.items()
        if rows is not None
    } | {
        name: [{"value": value, "probability": p} for value, p in traced.reads(rows, asked)]
        for name, rows in states.items()
    }


def _records(columns: Mapping[str, list[Any]]) -> list[dict[str, Any]]:
    return list(map(dict, map(partial(zip, tuple(columns)), zip(*columns.values(), strict=True))))


def _print_explanation(found: "Explanation") -> None:
    what = "centred logit" if found.against is None else f"margin over {found.against}"
    say(f"{found.slot}={found.value} after turn {found.turn + 1}: belief {found.belief:.3f}")
    say(f"{what} {found.logit:+.3f} = bias {found.bias:+.3f} + {len(found.hypotheses)} contributions")
    print(f"\n{'turn':>4} {'step':>6}  {'word':20} {'score':>6} {'contribution':>13} {'removal effect':>15}")
    ranked = sorted(found.hypotheses, key=lambda each: -abs(each.contribution))
    for each in ranked[:_LISTED]:
        step = each.part if each.step is None else each.step + 1
        effect = "" if each.removal_effect is None else f"{each.removal_effect:+.3f}"
        place = f"{each.turn + 1:4} {step:>6}"
        say(f"{place}  {each.word:20} {each.score:6.3f} {each.contribution:+13.3f} {effect:>15}")
    if rest := ranked[_LISTED:]:
        print(f"{'':13}{f'{len(rest)} others':27} {sum(each.contribution for each in rest):+13.3f}")
    print("\nA contribution credits the step at which the state moved, in logits.")
    print("A removal effect is the change in belief when the dialog is run again without the hypothesis.")


def _flip_sentence(flip: "Flip | None", value: str) -> str:
    if flip is None:
        return f"The search found no change of scores that makes {value} win."
    if not flip.changes:
        return f"{value} already wins."
    changes = " and ".join(
        f"{quoted(each.word)} (turn {each.turn + 1}, step {each.step + 1}) "
        f"goes from {each.old:.2f} to {each.new:.2f}"
        for each in flip.changes
    )
    return f"{value} wins, with belief {flip.belief:.3f}, if {changes}."
