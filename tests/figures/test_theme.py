import tomllib

import pytest
from PIL import ImageColor

from demo.cli import APP_SCRIPT
from tracker.figures.theme import THEMES


def luminance(colour):
    channels = [each / 255 for each in ImageColor.getrgb(colour)]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_contrast_meets_wcag_aa(theme):
    inks = (
        theme.text,
        theme.muted,
        theme.accent,
        theme.positive,
        theme.negative,
        theme.warning,
        theme.reference,
    )
    for paper in (theme.background, theme.surface, theme.highlight):
        assert min(contrast(ink, paper) for ink in inks) >= 4.5
        assert min(contrast(line, paper) for line in (theme.faint, *theme.series)) >= 3


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_the_gate_ramp_can_be_read_without_colour(theme):
    for ramp in (theme.gate_ramp, theme.write_ramp):
        shades = list(map(luminance, ramp))
        assert shades in (sorted(shades), sorted(shades, reverse=True))
    assert min(contrast(theme.text, bar) for bar in theme.write_ramp[:3]) >= 4.5


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_streamlit_has_the_same_colours(theme):
    page = tomllib.loads((APP_SCRIPT.parent / ".streamlit/config.toml").read_text())["theme"][theme.name]
    assert page["backgroundColor"] == theme.background
    assert page["secondaryBackgroundColor"] == theme.surface
    assert page["textColor"] == theme.text
