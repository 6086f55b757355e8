"""What all formats share. Each module one level up has a format, and needs at least some of these names."""

from tracker.formats.core.contract import BRING_IN, UNSTATED_ACTS, Evidence, Format, Job, Utterance, Writer
from tracker.formats.core.source import Source

__all__ = ["BRING_IN", "UNSTATED_ACTS", "Evidence", "Format", "Job", "Source", "Utterance", "Writer"]
