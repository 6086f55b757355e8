"""What all formats share. Each module one level up is a format, and needs at least some of these names."""

from tracker.formats.core.contract import UNSTATED_ACTS, Evidence, Format, Notes, Utterance, Writer
from tracker.formats.core.options import ReadOptions
from tracker.formats.core.source import Source

__all__ = ["UNSTATED_ACTS", "Evidence", "Format", "Notes", "ReadOptions", "Source", "Utterance", "Writer"]
