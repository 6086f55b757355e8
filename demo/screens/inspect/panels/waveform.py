"""A recording's waveform, with the best word of each step under the time when it was heard."""

import numpy as np

from tracker.dialog import EPSILON, Cnet
from tracker.figures.svg import Drawing, path, score_label, text, text_width, word_label
from tracker.figures.theme import Theme
from tracker.speech import Recording

_BAR = 3
_HEIGHT = 50
_ROW = 32


def waveform_drawing(recording: Recording, cnet: Cnet, theme: Theme, width: float = 960) -> Drawing:
    stretches = np.array_split(np.abs(recording.samples), int(width // _BAR))
    peaks = np.array([stretch.max(initial=0.0) for stretch in stretches])
    halves = np.maximum(peaks / max(float(peaks.max()), 1e-9) * _HEIGHT / 2, 0.5)
    bars = "".join(
        f"M{index * _BAR + 1} {_HEIGHT / 2 - half:.1f}v{2 * half:.1f}" for index, half in enumerate(halves)
    )
    body = path(bars, theme.accent, 2, 'opacity="0.8"')

    # Words take the first of two rows that has room, and are left out where neither has.
    free_from = [0.0, 0.0]
    for step in cnet.steps:
        if step.times is None or (best := step.best).word == EPSILON:
            continue
        left, right = (time / recording.seconds * width for time in step.times)
        body += path(f"M{left + 1:.1f} {_HEIGHT + 5}H{max(right - 1, left + 2):.1f}", theme.faint, 2)
        label = word_label(best.word)
        half = max(text_width(label, 14), 24) / 2
        middle = min(max((left + right) / 2, half), width - half)
        if (row := next((row for row, x in enumerate(free_from) if x <= middle - half), None)) is not None:
            y = _HEIGHT + 22 + row * _ROW
            body += text(middle, y, label, theme.text, 14, anchor="middle", bold=True)
            body += text(middle, y + 14, score_label(best.score), theme.muted, 11, anchor="middle")
            free_from[row] = middle + half + 3
    return Drawing(width, _HEIGHT + 10 + _ROW * (2 if free_from[1] else 1), body)
