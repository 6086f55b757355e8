"""The recipe for a user's own dialogs, and what the user should know about it."""

from collections import Counter
from collections.abc import Iterator

from tracker.corpora.datasets import OwnDialogs
from tracker.corpora.inputs import Input
from tracker.dialog import WELCOME
from tracker.dialog.cleaning import Cleaning
from tracker.errors import quoted
from tracker.model.config import NetworkConfig
from tracker.phrasing import counted
from tracker.training.recipe import Recipe

_PASSES = 36
# Fewer values are often answers such as yes and no, which mean nothing when renamed.
_SWAP_FROM = 5


def own_recipe(data: OwnDialogs) -> Recipe:
    """For hundreds of dialogs, where DSTC2 has thousands. The settings were chosen on Sim-M's dev split."""
    turns = [turn for dialog in data.dialogs for turn in dialog.turns]
    with_acts = sum(turn.acts not in ((), WELCOME) for turn in turns)
    with_words_alone = sum(bool(turn.system_text) and turn.acts in ((), WELCOME) for turn in turns)
    sources = own_sources(data)
    # Renaming is what teaches a value that no label has, so its slot is renamed however small it is.
    sizes = (len(data.ontology.goals[slot]) - 2 for slot, _ in data.unlabelled)
    return Recipe(
        NetworkConfig(embedding=64, dense=128, state=96, combination=96, value_match=True),
        Cleaning(system_words=with_words_alone > with_acts),
        sources,
        epochs=_PASSES // len(sources),
        learning_rate=0.008,
        swap_rate=0.8,
        swap_from=min([_SWAP_FROM, *sizes]),
        insert_rate=0.0,
        averaging=2.0 / len(sources),
    )


def own_sources(data: OwnDialogs) -> tuple[Input, ...]:
    """The transcripts too, unless they only repeat the cnets."""
    differ = any(
        turn.cnet.arc_count > len(turn.cnet.steps) or turn.cnet.best_path() != (turn.transcript or "").split()
        for dialog in data.dialogs
        for turn in dialog.turns
    )
    return (Input.TRANSCRIPT, Input.CNET) if data.has_transcripts and differ else (Input.CNET,)


def notes(data: OwnDialogs, recipe: Recipe) -> Iterator[str]:
    if not data.holds_out:
        yield "too few dialogs to hold some out, so the last epoch is kept"
    if recipe.cleaning.system_words:
        yield "the model reads the system's words in place of its acts (--no-system-words)"
    if data.unlisted is None:
        yield (
            "the model can output only the values in these labels, and the dev figures say nothing of "
            "others; --values gives the slots' full lists"
        )
    elif data.unlisted:
        slot, value = data.unlisted[0]
        lacking = counted(len(data.unlisted), "value")
        yield f"adding {lacking} that the labels have and --values lacks, such as {quoted(f'{slot}={value}')}"
    if data.unlabelled:
        slots = ", ".join(
            f"{slot} {count:,}" for slot, count in Counter(each for each, _ in data.unlabelled).items()
        )
        yield f"values that no label has are learnt from their spelling: {slots}"
    if data.unused_slots:
        yield f"no label has these slots of --values, so they are left out: {', '.join(data.unused_slots)}"
