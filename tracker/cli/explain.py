"""`cnet-tracker explain`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from tracker.cli.common import JsonOption, ModelOption, ThresholdOption, note, print_json, printable
from tracker.cli.reading import reads_file
from tracker.errors import InputError, quoted
from tracker.formats import Reading
from tracker.model import DEFAULT_MODEL

if TYPE_CHECKING:
    from tracker.explanation import Explanation, Flip
    from tracker.trace import PassTrace, Trace

_LISTED = 12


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
    model: ModelOption = DEFAULT_MODEL,
    member: Annotated[int, typer.Option(min=1, help="Which member of an ensemble, from 1.")] = 1,
    threshold: ThresholdOption = None,
    json: JsonOption = False,
) -> None:
    """Give each hypothesis's exact contribution to a belief, and the effect of removing it."""
    from tracker import explanation
    from tracker.explanation.targets import turn_index
    from tracker.model import load_model

    dialog, *others = reading.dialogs
    if others:
        note(f"note: explaining {quoted(dialog.id)}, the first of {len(reading.dialogs)} dialogs (--dialog)")
    if flip and value is None:
        raise InputError("--flip needs the --value that should win")
    loaded, index = load_model(model), -1 if turn is None else turn - 1
    so_far = msgspec.structs.replace(dialog, turns=dialog.turns[: turn_index(dialog, index) + 1])
    trace = loaded.trace(so_far, threshold, member=member - 1)
    found = explanation.explain_trace(loaded, trace, slot, value, margin=margin)
    flipped = (
        explanation.find_flip(loaded, dialog, slot, found.value, index, threshold=threshold) if flip else None
    )
    if json:
        result = {"dialog": dialog.id, **_counted_from_one(found), "member": member}
        result["hypotheses"] = [
            _counted_from_one(each, "position", "index", "arcs") | gates
            for each, gates in zip(found.hypotheses, _gate_records(trace, found.slot), strict=True)
        ]
        if flip:
            result["flip"] = flipped and [_counted_from_one(each, "arc") for each in flipped.changes]
        print_json(result)
        return
    _print_explanation(found)
    if flip:
        print(f"\n{printable(_flip_sentence(flipped, found.value))}")


def _counted_from_one(record: msgspec.Struct, *hidden: str) -> dict[str, object]:
    return {
        name: value + 1 if name in ("turn", "step") and value is not None else value
        for name, value in msgspec.structs.asdict(record).items()
        if name not in hidden
    }


def _gate_records(trace: "Trace", slot: str) -> Iterator[dict[str, object]]:
    """For each hypothesis of the trace. A backward pass's record lies inside the forward pass's."""
    for step in (step for turn in trace.turns for step in turn.steps):
        for forward, *backward in zip(*(_pass_records(each, slot) for each in step.passes), strict=True):
            yield forward | {"backward": backward[0]} if backward else forward


def _pass_records(traced: "PassTrace", slot: str) -> list[dict[str, object]]:
    from tracker.trace import Quantity

    slots = traced.lens.slots
    asked = slot if slot in traced.lens.ontology.goals else slots[-1]
    shares = {"writes": traced.writes, "erases": traced.erases}
    states = {"state_reads": traced.activations[Quantity.STATE], "candidate_reads": traced.candidate_states}
    columns = {
        name: [dict(zip(slots, row, strict=True)) for row in rows.tolist()]
        for name, rows in shares.items()
        if rows is not None
    } | {
        name: [{"value": value, "probability": p} for value, p in traced.reads(rows, asked)]
        for name, rows in states.items()
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _print_explanation(found: "Explanation") -> None:
    what = "centred logit" if found.against is None else f"margin over {found.against}"
    print(printable(f"{found.slot}={found.value} after turn {found.turn + 1}: belief {found.belief:.3f}"))
    print(
        printable(
            f"{what} {found.logit:+.3f} = bias {found.bias:+.3f} + {len(found.hypotheses)} contributions"
        )
    )
    print(f"\n{'turn':>4} {'step':>6}  {'word':20} {'score':>6} {'contribution':>13} {'removal effect':>15}")
    ranked = sorted(found.hypotheses, key=lambda each: -abs(each.contribution))
    for each in ranked[:_LISTED]:
        step = each.part if each.step is None else each.step + 1
        effect = "" if each.removal_effect is None else f"{each.removal_effect:+.3f}"
        word = printable(each.word)
        print(
            f"{each.turn + 1:4} {step:>6}  {word:20} {each.score:6.3f} "
            f"{each.contribution:+13.3f} {effect:>15}"
        )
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
