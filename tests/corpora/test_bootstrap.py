import pytest

from tracker.corpora.bootstrap import paired_bootstrap


def test_the_bootstrap_is_paired():
    """Dialogs differ widely, but each gains one turn in ten, so the interval is a point."""
    baseline = [(right, 10) for right in range(9)]
    better = [[(right + gain, 10) for right in range(9)] for gain in (0, 2)]
    assert paired_bootstrap(better, [baseline]) == pytest.approx((0.1, 0.1, 0.1))


def test_the_bootstrap_interval_has_the_binomial_width():
    difference, low, high = paired_bootstrap([[(index % 2, 1) for index in range(400)]], [[(0, 1)] * 400])
    assert (difference, high - low) == (0.5, pytest.approx(2 * 1.96 * 0.025, abs=0.006))


def test_a_resample_with_no_counted_turn_is_passed_over():
    assert paired_bootstrap([[(1, 2), (0, 0)]], [[(0, 2), (0, 0)]]) == (0.5, 0.5, 0.5)
