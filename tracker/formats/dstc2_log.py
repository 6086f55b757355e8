"""A DSTC2 call's log.json."""

from collections.abc import Iterator

from tracker.dialog import Cnet, Dialog
from tracker.dialog.scores import ScoreDomain
from tracker.errors import InputError
from tracker.formats.core import Format, Notes, ReadOptions, Source
from tracker.formats.core.dstc2_records import AsrHypothesis, Log, dialog_from_log
from tracker.formats.core.json_values import messages
from tracker.formats.core.sentences import Sentence, sentences_to_cnet


def recognises(source: Source) -> bool:
    return not source.json_keys.isdisjoint({"turns.input", "turns.output", "turns.goallabels"})


def read(source: Source, options: ReadOptions, notes: Notes) -> Iterator[Dialog]:
    if "turns.goallabels" in source.json_keys:
        raise InputError("a label.json has no cnets; it goes with the call's log.json", "reference")

    def from_list(rivals: list[AsrHypothesis]) -> Cnet:
        notes.assume("Turns with no batch cnet get one from their n-best list.")
        are_shares = all(0 <= each.score <= 1 for each in rivals)
        sentences = [Sentence.of(each.asr_hyp, each.score) for each in rivals]
        return sentences_to_cnet(
            sentences, ScoreDomain.PROBABILITY if are_shares else ScoreDomain.LN, options, notes
        )

    return (dialog_from_log(log, from_list) for log in messages(source.json, Log, str.lower))


FORMAT = Format("dstc2", "DSTC2 log", recognises, read)
