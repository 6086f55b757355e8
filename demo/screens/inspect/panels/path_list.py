"""A cnet's best paths as HTML, beside an account of what such a list leaves out."""

import math

from demo.kit.controls import meter
from tracker.dialog import EPSILON, Cnet
from tracker.dialog.paths import Path, best_paths, path_count, paths_to_cover, words_left_out
from tracker.figures.svg import escape, score_label, word_label
from tracker.phrasing import counted

LISTED = 10
_COVER, _LONGEST_LIST = 0.95, 10_000
_WORDS_NAMED = 8
# In a longer turn, words this far from any change are elided.
_SHORT_TURN, _CONTEXT = 24, 2


def paths_html(cnet: Cnet) -> str:
    paths = best_paths(cnet, LISTED)
    rows = "".join(_row(rank, path, paths[0]) for rank, path in enumerate(paths, 1))
    return f'<ol aria-label="Best paths">{rows}</ol><aside>{_account(cnet, paths)}</aside>'


def large_number(count: int) -> str:
    """As HTML. A long turn can hold more paths than a float can count."""
    if count < 10**12:
        return f"{count:,}"
    exponent = int(math.log10(count))
    exponent -= 10**exponent > count  # The logarithm rounds up just below a power of ten.
    return f"{count * 10 // 10**exponent / 10:.1f} × 10<sup>{exponent}</sup>"


def _row(rank: int, path: Path, best: Path) -> str:
    pairs = [pair for pair in zip(path.choices, best.choices, strict=True) if pair != (EPSILON, EPSILON)]
    changes = [index for index, (word, usual) in enumerate(pairs) if word != usual]
    near = {index + shift for index in changes for shift in range(-_CONTEXT, _CONTEXT + 1)}
    shown = range(_SHORT_TURN) if len(pairs) <= _SHORT_TURN or not changes else near
    parts: list[str] = []
    for index, (word, usual) in enumerate(pairs):
        if index not in shown:
            parts += ["…"] * (parts[-1:] != ["…"])
        elif word == EPSILON:
            parts.append(f"<del>{escape(word_label(usual))}</del>")
        else:
            parts.append(
                escape(word_label(word)) if word == usual else f"<mark>{escape(word_label(word))}</mark>"
            )
    share = math.exp(path.log_probability - best.log_probability)
    return (
        f'<li><span class="rank">{rank}</span>{meter(share)}'
        f'<span class="score">{escape(score_label(path.probability))}</span>'
        f'<span class="words" dir="auto">{" ".join(parts) or "<i>no words</i>"}</span></li>'
    )


def _account(cnet: Cnet, paths: list[Path]) -> str:
    total = path_count(cnet)
    lines = [
        f'<p class="total"><b>{large_number(total)}</b> {"path" if total == 1 else "paths"} '
        f"in {counted(cnet.arc_count, 'arc')}</p>"
    ]
    if total == 1:
        return lines[0] + "<p>Nothing in this turn is in doubt.</p>"
    covered = sum(path.probability for path in paths)
    lines.append(f"<p>The 1-best has <b>{_percent(paths[0].probability)}</b> of the probability")
    if total <= LISTED:
        return "".join(lines) + ". The list shows every path.</p>"
    lines.append(f", and this {LISTED}-best list <b>{_percent(covered)}</b>.")
    if covered < _COVER:
        needed = paths_to_cover(cnet, _COVER, _LONGEST_LIST)
        length = f"{needed:,}" if needed else f"more than {_LONGEST_LIST:,}"
        lines.append(f" To reach {_COVER:.0%} it would need <b>{length}</b> paths.")
    lines.append("</p>")
    if missing := words_left_out(cnet, paths):
        named = ", ".join(
            f"<bdi>{escape(word_label(word))}</bdi>&nbsp;<small>{escape(score_label(score))}</small>"
            for word, score in missing[:_WORDS_NAMED]
        )
        more = ", …" * (len(missing) > _WORDS_NAMED)
        lines.append(
            f"<p>The list lacks <b>{counted(len(missing), 'word')}</b> that the cnet has: {named}{more}</p>"
        )
    return "".join(lines)


def _percent(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"
