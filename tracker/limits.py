"""How much input is accepted. Sizes count after decompression, and all lie well above real use."""

from typing import NamedTuple

from tracker.errors import InputError


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, count: int) -> None:
        if count > self.most:
            raise self.exceeded()

    def exceeded(self) -> InputError:
        return InputError(f"too large: the limit is {self.most:,} {self.what}")


FILE_BYTES = Limit(100_000_000, "bytes in a file, after decompression")
WORKBOOK_BYTES = Limit(30_000_000, "bytes in a workbook, after decompression")
LINES = Limit(3_000_000, "lines in a file")
LINE_LENGTH = Limit(20_000_000, "characters in a line")
ROWS = Limit(1_048_576, "rows in a workbook")
COLUMNS = Limit(100, "columns in a table")

JSON_DEPTH = Limit(100, "levels of nesting in JSON")
JSON_CONTAINERS = Limit(2_000_000, "lists and objects in JSON")
JSON_VALUES = Limit(6_000_000, "values in JSON")

DIALOGS = Limit(100_000, "dialogs or utterances in a file")
TURNS = Limit(10_000, "turns in a dialog")
STEPS = Limit(20_000, "steps in a turn")
HYPOTHESES = Limit(5_000, "hypotheses in a step")
FILE_HYPOTHESES = Limit(4_000_000, "hypotheses in a file")
WORD_LENGTH = Limit(1_000, "characters in a word")
ACTS_LENGTH = Limit(10_000, "characters of system acts in a turn")
# See `tracker.dialog.cost`. DSTC2's largest call costs 31,000.
VISITOR_COST = Limit(200_000, "in a dialog's cost, on a shared server")

LATTICE_LINKS = Limit(1_000_000, "links in a lattice")
FRAMES = Limit(200_000, "frames of a CTC model")
NBEST_SENTENCES = Limit(2_000, "sentences in an n-best list")
NBEST_FILE_WORDS = Limit(5_000_000, "words in a file of n-best lists")
NBEST_WORDS = Limit(100_000, "words in an n-best list")
# Aligning two sequences takes time and memory in proportion to the product of their lengths.
ALIGNED_WORDS = Limit(2_000, "words in a sentence that has to be aligned")

PICTURE_TURNS = Limit(300, "turns in one picture")
PICTURE_STEPS = Limit(5_000, "steps in one picture")
PICTURE_HYPOTHESES = Limit(30_000, "hypotheses in one picture")
