"""Each cell's equations. `@` stands where a hypothesis's index goes."""

from collections.abc import Mapping

from tracker.trace import Quantity

_GATE = "{0}@ = σ(W_{0} x@ + U_{0} h_{{t−1}} + b_{0})"

_GRU = {
    Quantity.UPDATE: _GATE.format("z"),
    Quantity.RESET: _GATE.format("r"),
    Quantity.CANDIDATE: "h̃@ = tanh(W_h x@ + U_h (r@ ⊙ h_{t−1}) + b_h)",
    Quantity.STATE: "h@ = z@ ⊙ h_{t−1} + (1 − z@) ⊙ h̃@",
}
_LSTM = {
    Quantity.FORGET: _GATE.format("f"),
    Quantity.INPUT: _GATE.format("i"),
    Quantity.OUTPUT: _GATE.format("o"),
    Quantity.CELL_CANDIDATE: "c̃@ = tanh(W_c x@ + U_c h_{t−1} + b_c)",
    Quantity.CELL: "c@ = f@ ⊙ c_{t−1} + i@ ⊙ c̃@",
    Quantity.STATE: "h@ = o@ ⊙ tanh(c@)",
}


def is_lstm(activations: Mapping[Quantity, object]) -> bool:
    return Quantity.CELL in activations


def equations(activations: Mapping[Quantity, object], index: str = "") -> dict[Quantity, str]:
    written = _LSTM if is_lstm(activations) else _GRU
    return {quantity: each.replace("@", f"_{index}" if index else "") for quantity, each in written.items()}
