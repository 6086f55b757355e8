"""Every recorded figure, as HTML tables."""

from collections.abc import Iterable, Sequence

from demo.kit.wording import SPLITS, seed_range
from tracker.corpora.inputs import DSTC2_INPUT_NAMES, Input
from tracker.experiments.results import Figures, GridRow, ShippedRow
from tracker.figures.svg import escape
from tracker.model.catalog import DESCRIPTIONS

_SHORT_NAMES = ("Joint", "L2", "Requests")


def grid_table(rows: Sequence[GridRow]) -> str:
    def cells(row: GridRow) -> Iterable[str]:
        yield f'<td class="words">{DSTC2_INPUT_NAMES[row.input]}</td><td>{len(row.runs)}</td>'
        for spread in (row.spread(split, metric) for split in SPLITS for metric in Figures._fields):
            yield f"<td>{spread.mean:.3f}<small>{seed_range(spread, len(row.runs))}</small></td>"

    body = [_row(row.label, cells(row)) for row in rows]
    return _table(
        "grid", "Each cell has the mean over seeds, and under it their range.", ("Given", "Seeds"), body
    )


def models_table(rows: Sequence[ShippedRow]) -> str:
    """What each model is, and how it does on typed sentences where that is recorded."""
    typed = any(row.woz_test is not None for row in rows)

    def cells(row: ShippedRow) -> Iterable[str]:
        yield f'<td class="words sentence">{escape(DESCRIPTIONS.get(row.name, ""))}</td>'
        if typed:
            yield f"<td>{'–' if row.woz_test is None else f'{row.woz_test:.3f}'}</td>"

    head = '<th scope="col" class="model">Model</th><th scope="col" class="words">What it is</th>'
    caption = "<caption>Typed: joint accuracy on WOZ 2.0’s test split, which people typed.</caption>"
    return (
        f'<div class="figures" data-table="models"><table>{caption * typed}'
        f"""<thead><tr>{head}{'<th scope="col">Typed</th>' * typed}</tr></thead>"""
        f"<tbody>{''.join(_row(row.name, cells(row)) for row in rows)}</tbody></table></div>"
    )


def shipped_table(rows: Sequence[ShippedRow], input: Input) -> str:
    def cells(row: ShippedRow) -> Iterable[str]:
        yield f"<td>{len(row.recipes)}</td><td>{row.parameters:,}</td>"
        for split in SPLITS:
            if figures := row.figures(split, input):
                yield "".join(f"<td>{value:.3f}</td>" for value in figures)
            else:
                reason = "trained on dev" if split == "dev" and saw_dev(row) else "not recorded"
                yield f'<td colspan="{len(_SHORT_NAMES)}" class="absent">{reason}</td>'

    body = [_row(row.name, cells(row)) for row in rows]
    return _table(input, f"Given the {DSTC2_INPUT_NAMES[input]}.", ("Members", "Parameters"), body)


def saw_dev(row: ShippedRow) -> bool:
    return any(recipe.with_dev for recipe in row.recipes)


def _row(name: str, cells: Iterable[str]) -> str:
    return f'<tr><th scope="row">{escape(name)}</th>{"".join(cells)}</tr>'


def _table(name: str, caption: str, leading: Sequence[str], rows: Sequence[str]) -> str:
    first = "".join(
        f'<th scope="col" rowspan="2" class="{each.lower()}">{each}</th>' for each in ("Model", *leading)
    )
    splits = "".join(
        f'<th scope="colgroup" colspan="{len(_SHORT_NAMES)}">{split.title()}</th>' for split in SPLITS
    )
    metrics = "".join(f'<th scope="col">{each}</th>' for each in _SHORT_NAMES * len(SPLITS))
    return (
        f'<div class="figures" data-table="{name}"><table><caption>{caption}</caption>'
        f"<thead><tr>{first}{splits}</tr><tr>{metrics}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>"
    )
