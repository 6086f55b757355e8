"""Every step of a dialog at a glance."""

from collections.abc import Sequence

from tracker.beliefs import NONE
from tracker.figures.selection import selection_of
from tracker.figures.story import changes, top_writer
from tracker.figures.svg import Drawing, command, fitted, path, rect, text, text_width, word_label
from tracker.figures.theme import Theme
from tracker.trace import Direction, Part, StepTrace, Trace

_SIZE = 11.5
_ROWS_HEIGHT = 108
_ROWS_TOP = 72
_NARROWEST_STEP = 16
_WIDEST_STEP = 56


def dialog_writes(
    trace: Trace,
    turns: range,
    current: int,
    slots: Sequence[str],
    theme: Theme,
    *,
    direction: Direction = Direction.FORWARD,
    width: float = 880,
) -> Drawing:
    """A column for each step under its top word, and a bar for its write to each slot.

    It is wider than `width` where the steps need that. `dialog_labels` names its rows.
    """
    counts = [len(trace.turns[turn].steps) for turn in turns]
    pitch = min(max((width - 40) / sum(counts), _NARROWEST_STEP), _WIDEST_STEP)
    changed = [changes(trace, turn) for turn in turns]
    tall = _row_height(slots)
    bottom = _ROWS_TOP + tall * len(slots)
    parts, x = [], 0.0
    for turn, moves in zip(turns, changed, strict=True):
        traced, start, bars, body = trace.turns[turn], x, ["", ""], ""
        rows = [traced.steps[0].passes[0].lens.slots.index(slot) for slot in slots]
        for index, step in enumerate(traced.steps):
            named = {
                slot: each
                for slot, each in moves.get(index, {}).items()
                if each.value != NONE and slot in slots
            }
            labels = {slot: fitted(each.name, 90, _SIZE) for slot, each in named.items()}
            room = max([pitch, *(20 + text_width(label, _SIZE) for label in labels.values())])
            for row, share in enumerate(step.writes(direction)[rows].tolist()):
                floor = _ROWS_TOP + (row + 1) * tall - 1
                bars[slots[row] in named] += f"M{x + 7:.1f} {floor}v{-(tall - 3) * share:.2f}"
                if (slot := slots[row]) in named:
                    held = named[slot].is_held
                    body += text(
                        x + 15, floor - 4, labels[slot], theme.text if held else theme.muted, _SIZE, bold=held
                    )
            body += _word(step, x, next(iter(named), None), theme)
            if selection := selection_of(traced, index):
                action = command(do="select", turn=turn, index=selection.index, part=selection.part.value)
                body += rect(x, 18, room, bottom - 18, "transparent", 0, action)
            x += room
        x = max(x, start + 50)
        here = turn == current
        band = rect(
            start,
            0,
            x - start,
            bottom + 3,
            theme.highlight if here else theme.surface,
            6,
            'data-here=""' * here,
        )
        title = text(start + 5, 13, f"Turn {turn + 1}", theme.accent if here else theme.muted, 12, bold=True)
        shades = zip(bars, (theme.write_ramp[2], theme.write), strict=True)
        drawn = "".join(path(each, colour, 10, 'class="writes"') for each, colour in shades if each)
        floors = "".join(
            f"M{start + 2:.1f} {_ROWS_TOP + (row + 1) * tall - 0.5}H{x - 2:.1f}" for row in range(len(slots))
        )
        parts.append((band, title + path(floors, theme.line) + drawn + body))
        x += 4
    return Drawing(
        x + 36, bottom + 3, "".join(band for band, _ in parts) + "".join(rest for _, rest in parts)
    )


def dialog_labels(slots: Sequence[str], theme: Theme) -> Drawing:
    labels, tall = [fitted(slot, 90, 12.5) for slot in slots], _row_height(slots)
    width = max(text_width(label, 12.5) for label in labels)
    body = "".join(
        text(width, _ROWS_TOP + (row + 1) * tall - 5, label, theme.muted, 12.5, anchor="end")
        for row, label in enumerate(labels)
    )
    return Drawing(width + 6, _ROWS_TOP + tall * len(slots) + 3, body)


def _row_height(slots: Sequence[str]) -> int:
    return min(max(_ROWS_HEIGHT // len(slots), 15), 27)


def _word(step: StepTrace, x: float, changed: str | None, theme: Theme) -> str:
    """The top word, or the one that wrote most to a slot that changed. The system's tokens are in italics."""
    shown = step.hypotheses[top_writer(step, Direction.FORWARD, changed)] if changed else step.best
    system = step.part is Part.SYSTEM
    label = fitted(word_label(shown.word), 58, _SIZE)
    drawn = text(0, 0, label, theme.muted if system else theme.text, _SIZE, bold=bool(changed), italic=system)
    return f'<g transform="translate({x + 9:.1f} {_ROWS_TOP - 2})rotate(-55)">{drawn}</g>'
