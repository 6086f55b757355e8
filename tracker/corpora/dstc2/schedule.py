"""Which turns the challenge's schedule 2 counts."""

from tracker.corpora.scoring import Counted
from tracker.formats.core.dstc2_records import ActRecord, Log

INFORMABLE = ("area", "food", "name", "pricerange")


def schedule_2(log: Log) -> tuple[Counted, ...]:
    mentioned: set[str] = set()
    pending: set[str] = set()
    counted = []
    for turn in log.turns:
        system = turn.output.dialog_acts
        heard = [act for each in turn.input.live.slu_hyps for act in each.slu_hyp] if turn.input.live else []
        mentioned.update(slot for act in system if "conf" in act.act for slot, _ in act.slots)
        asked = _asked_slot(system)
        mentioned.update(asked if slot == "this" else slot for act in heard for slot, _ in act.slots)
        pending -= {slot for act in system if act.act in ("inform", "offer") for slot, _ in act.slots}
        pending.update(str(value) for act in heard if act.act == "request" for _, value in act.slots)
        counted.append(Counted(tuple(sorted(mentioned.intersection(INFORMABLE))), tuple(sorted(pending))))
    return tuple(counted)


def _asked_slot(acts: list[ActRecord]) -> str:
    for act in reversed(acts):
        if act.slots and act.act in ("request", "expl-conf", "select"):
            slot, value = act.slots[0]
            return str(value) if act.act == "request" else slot
    return ""
