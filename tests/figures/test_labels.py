import pytest

from tracker.figures.svg import signed_label


@pytest.mark.parametrize(
    ("value", "digits", "label"),
    [(0.256, 2, "+0.26"), (-0.006, 2, "−0.01"), (-0.004, 2, "0.00"), (0.04, 1, "0.0"), (-0.0, 2, "0.00")],
)
def test_a_number_has_a_sign_unless_it_rounds_to_zero(value, digits, label):
    assert signed_label(value, digits) == label
