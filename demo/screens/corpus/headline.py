"""The figures at the top of the page, and which turns they count."""

from demo.kit.controls import select, toggle
from demo.screens.corpus.figures import percent
from demo.screens.corpus.study import Findings, Study, Tab
from tracker.analysis import Outcome, accuracy
from tracker.beliefs import NONE
from tracker.figures.svg import command, escape
from tracker.model import Model
from tracker.phrasing import counted, shortened


def headline_region(study: Study, findings: Findings) -> str:
    table, outcomes = findings.rows, findings.outcomes
    tiles = []
    if findings.is_labelled:
        tiles.append(_tile(percent(accuracy(table).fraction), f"{findings.own.name} right"))
        if findings.rival != findings.own:
            tiles.append(
                _tile(percent(accuracy(table, of_baseline=True).fraction), f"{findings.rival.name} right")
            )
    else:
        tiles.append(_tile(f"{len(table):,}", "turn" if len(table) == 1 else "turns"))
    for outcome in (Outcome.SAVED, Outcome.SPOILT) if findings.is_labelled else (Outcome.DIFFERENT,):
        if outcome in outcomes:
            pressed = study.tab is Tab.TURNS and study.filter.outcome is outcome
            action = command(do="only_outcome", value="" if pressed else outcome.value)
            count = sum(row.has(outcome) for row in table)
            tiles.append(
                f'<button type="button" class="tile" aria-pressed="{str(pressed).lower()}" {action}>'
                f"<b>{count:,}</b> <span>{outcomes[outcome]}</span></button>"
            )
    notes = [*_warnings(findings), *filter(None, dict.fromkeys((findings.own.caveat, findings.rival.caveat)))]
    if study.source and study.source.edits:
        notes.append(f"This counts your edits to {counted(len(study.source.edits), 'dialog')}.")
    warnings = "".join(f'<p class="warning">{escape(each)}</p>' for each in notes)
    lead = f"<p><b>{findings.lead.points} points.</b> {findings.lead.interval}</p>" if findings.lead else ""
    return (
        f'{"".join(tiles)}<div class="counted">{lead}<p>{escape(_what_counts(findings))}</p>{warnings}</div>'
    )


def tabs_region(study: Study, findings: Findings) -> str:
    tabs = "".join(toggle(tab, command(do="corpus_tab", value=tab), tab is study.tab) for tab in Tab)
    slots = {"": "all goals jointly"} | {slot: shortened(slot, 40) for slot in findings.survey.slots}
    picker = select("Slot", slots, study.slot or "", command(do="corpus_slot"))
    return f'<nav aria-label="Views">{tabs}</nav><label>Slot {picker}</label>'


def _tile(figure: str, label: str) -> str:
    return f'<div class="tile"><b>{figure}</b> <span>{escape(shortened(label, 44))}</span></div>'


def _what_counts(findings: Findings) -> str:
    collection, slot, ontology = findings.collection, findings.slot, findings.own.model.ontology
    size = f"{counted(len(findings.rows), 'turn')} of {counted(collection.size, 'dialog')}"
    pruned = f"Cnets are pruned below {findings.own.cleaning.threshold:g}."
    if not findings.is_labelled:
        why = (
            "Its labels are for other slots than this model's"
            if collection.gold_slots
            else "It has no gold goals"
        )
        return f"{size}. {why}, so no turn is right or wrong. {pruned}"
    rule = "those with gold goals"
    if collection.split:
        rule = f"schedule 2, as in the official scores, waits until {slot or 'a goal'} has come up"
    text = f"Counting {accuracy(findings.rows).whole:,} of the {size}: {rule}."
    untracked = [
        name for name in findings.survey.slots if name not in ontology.goals and slot in (None, name)
    ]
    if slot is None:
        text += " A turn is right when every goal slot is"
        text += f", including {shortened(', '.join(untracked), 60)}," if untracked else "."
    elif untracked:
        text += f" This is {shortened(slot, 60)},"
    if untracked:
        text += f" for which the model always answers {NONE}."
    return f"{text} {pruned}"


def _warnings(findings: Findings) -> list[str]:
    split = findings.collection.split
    if split == "train":
        return ["Models trained on DSTC2 have seen this split, so these figures flatter them."]
    seen = dict.fromkeys(each.name for each in (findings.own, findings.rival) if each.saw_dev)
    if split == "dev" and seen:
        return [f"Trained on dev too, so flattered by these figures: {' and '.join(seen)}."]
    tuned = {
        each.name: each.model for each in (findings.own, findings.rival) if isinstance(each.model, Model)
    }
    return [
        f"Dialogs that {name} was tuned on flatter it here. {shortened(model.info.held_out, 200)}"
        for name, model in tuned.items()
        if model.info.held_out and not split
    ]
