"""Dialogs that a slide was not designed around."""

from tracker.dialog import WELCOME, Cnet, Dialog, Turn
from tracker.dialog.acts import parse_acts

MARKUP = '<img src=x onerror="f()">&</svg>'


def one_turn(name, steps, acts=WELCOME, **labels):
    return Dialog(name, (Turn(Cnet.from_scores(steps), acts, **labels),))


CROWDED = {f"word{index}": 0.9 / 80 for index in range(80)} | {"thai": 0.1}
AWKWARD = {
    dialog.id: dialog
    for dialog in (
        one_turn("empty", [], ()),
        one_turn("only hesitation", [{"uh": 1.0}, {"<eps>": 0.7, "um": 0.3}], transcript="thai food"),
        one_turn("no doubt", [{"thai": 1.0}], transcript="", goals=(("food", "no such food"),)),
        one_turn("missing mass", [{"thai": 0.1}, {"food": 0.0}, {"north": 0.9, "South!": 0.6}]),
        one_turn("crowded", [CROWDED] * 3, parse_acts("request(food) " * 30)),
        one_turn("long", [{"cheap": 0.6, "keep": 0.4}, {"food": 1.0}] * 100, transcript="cheap food " * 99),
        one_turn(
            "odd words",
            [{"W" * 300: 0.5, "寿司" * 40: 0.3, MARKUP: 0.2}, {"مطعم": 0.5, "🍜\x00": 0.5}],
            transcript=f"{'M' * 300} {MARKUP}",
        ),
    )
}
