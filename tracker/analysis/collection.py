"""Many dialogs, with the rule for which of their turns count."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from tracker.beliefs import Ontology, spelt_as
from tracker.corpora.dstc2.corpus import Corpus
from tracker.corpora.dstc2.schedule import INFORMABLE
from tracker.corpora.scoring import Counted, schedule_1
from tracker.dialog import Dialog
from tracker.progress import watched


@dataclass(frozen=True, eq=False)
class Collection:
    """A DSTC2 dialog is decoded when `dialog` is asked for it, so a split is never in memory at once.

    `split` and `schedules` are None for other dialogs.
    """

    name: str
    size: int
    dialog: Callable[[int], Dialog]
    gold_slots: tuple[str, ...]
    split: str | None = None
    schedules: Sequence[Sequence[Counted]] | None = None

    @classmethod
    def of(cls, dialogs: Sequence[Dialog], name: str = "") -> Self:
        """Every labelled turn counts, with every slot."""
        slots = {slot for dialog in dialogs for turn in dialog.turns for slot, _ in turn.goals or ()}
        return cls(name, len(dialogs), dialogs.__getitem__, tuple(sorted(slots)))

    @classmethod
    def of_split(cls, corpus: Corpus, split: str) -> Self:
        """Turns count under the challenge's schedule 2, as in `cnet-tracker evaluate`."""
        ids = corpus.ids(split)
        return cls(
            f"DSTC2 {split}",
            len(ids),
            lambda index: corpus.dialog(ids[index], split),
            INFORMABLE,
            split,
            corpus.schedules(split),
        )

    def stream(self) -> Iterator[Dialog]:
        return map(self.dialog, watched(range(self.size), "Reading the dialogs"))

    def labels_fit(self, ontology: Ontology) -> bool:
        """Labels for other slots altogether say nothing about a model."""
        return any(spelt_as(ontology.goals, slot) in ontology.goals for slot in self.gold_slots)

    def slots(self, ontology: Ontology) -> tuple[str, ...]:
        """The model's goal slots, then any labelled ones that it does not track."""
        labelled = [spelt_as(ontology.goals, slot) for slot in self.gold_slots]
        return tuple(dict.fromkeys((*ontology.goals, *labelled * self.labels_fit(ontology))))

    def counted(self, index: int, dialog: Dialog, ontology: Ontology) -> Sequence[Counted]:
        """What counts at each turn of the dialog with that index."""
        if not self.labels_fit(ontology):
            return [Counted((), ())] * len(dialog.turns)
        if self.schedules is None:
            return schedule_1(dialog.turns, self.slots(ontology), ())
        return self.schedules[index]
