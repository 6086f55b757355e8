"""What the system can offer: the made-up town, or a user's own table."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from os import PathLike
from pathlib import Path

from msgspec import Struct

from tracker import limits
from tracker.beliefs import DONTCARE, NONE, Ontology
from tracker.errors import InputError, WrongArgument, at, in_file, quoted
from tracker.formats import Source
from tracker.phrasing import counted

Venue = dict[str, str]
GivenVenues = str | PathLike[str] | Iterable[Mapping[str, object]] | None

VENUES = limits.Limit(10_000, "venues")
CELL_LENGTH = limits.Limit(300, "characters in a venue's cell")

# A script drew its names, streets and dishes from model-written lists. Its phone numbers are for fiction.
_TOWN = Path(__file__).with_name("town.csv")
_TOWN_SLOTS = {"area", "food", "pricerange"}
_SEPARATORS = ",;\t|"
_PADDED_QUOTE = re.compile(r'(?<=[^\s,;"])" ++(?=[,;\t\n]|$)')
_TITLE_ROWS = 20
# Other ways to write DSTC2's slots and values.
_SYNONYMS = {
    "restaurantname": "name",
    "venuename": "name",
    "address": "addr",
    "barbecue": "barbeque",
    "center": "centre",
    "cuisine": "food",
    "phonenumber": "phone",
    "price": "pricerange",
    "signaturedish": "signature",
    "telephone": "phone",
}


class Venues(Struct, frozen=True):
    """Slots and values are spelt as the tracker has them. With no `rows`, whatever is asked for is there."""

    rows: tuple[Venue, ...] = ()
    about: str = "There are no venues, so the system takes any order."
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, given: "GivenVenues | Venues", ontology: Ontology) -> "Venues":
        """By default the made-up town, for a tracker of restaurants."""
        if isinstance(given, Venues):
            return given
        if isinstance(given, str | PathLike):
            return read_venues(Source.open(given), ontology)
        if given is None:
            if not is_restaurants(ontology):
                return cls()
            rows = read_venues(Source.open(_TOWN), ontology).rows
            return cls(rows, f"The town and its {len(rows)} restaurants are made up.")
        listed = list(given) if isinstance(given, Iterable) else [given]
        if (venues := [each for each in listed if isinstance(each, Mapping)]) != listed:
            raise WrongArgument.of(given, "venues", 'Give a CSV path, or dicts like {"name": …, "food": …}.')
        header = list(dict.fromkeys(key for venue in venues for key in venue)) or ["name", *ontology.goals]
        cells = (
            ["" if (cell := venue.get(key)) is None else str(cell) for key in header] for venue in venues
        )
        return _checked(list(map(str, header)), enumerate(cells, 1), ontology, "the list")


def is_restaurants(ontology: Ontology) -> bool:
    return ontology.goals.keys() == _TOWN_SLOTS


def holds_venues(source: Source, ontology: Ontology) -> bool:
    """Whether a line near its top is their header."""
    needed = _spellings(("name", *ontology.goals))
    headers = (re.split(f"[{_SEPARATORS}]", line) for line in source.head[:_TITLE_ROWS])
    return any({_spelt(each, needed) for each in header} >= {*needed.values()} for header in headers)


def read_venues(source: Source, ontology: Ontology) -> Venues:
    """A table with the column `name`, one for each goal slot, and any others that callers may ask about."""
    with in_file(source.name):
        limits.LINES.check(source.text.count("\n"))
        lines = list(io.StringIO(_PADDED_QUOTE.sub('"', source.text)))
        rows = None
        try:
            for title, separator in product(range(_TITLE_ROWS), _SEPARATORS):
                header = next(csv.reader(lines[title : title + 1], delimiter=separator), [])
                if any(_spelt(heading, {"name": "name"}) for heading in header):
                    body = lines[title + 1 :]
                    rows = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
                    return _checked(header, enumerate(rows, title + 2), ontology, Path(source.name).name)
        except csv.Error:
            row = f"row {title + 1 + rows.line_num}" if rows else ""
            raise InputError("a quotation mark is out of place or not closed", place=row) from None
        cause = "no header was found" if source.text.strip() else "it is empty"
        raise InputError(f"{cause}; venues need the columns {', '.join(['name', *ontology.goals])}")


def _checked(
    header: list[str], rows: Iterable[tuple[int, list[str]]], ontology: Ontology, name: str
) -> Venues:
    limits.COLUMNS.check(len(header))
    slots = _spellings(("name", *ontology.requests, *ontology.goals))
    columns = [_spelt(heading, slots) or " ".join(heading.lower().split()) for heading in header]
    if twice := [column for column in columns if column and columns.count(column) > 1]:
        raise InputError(f"two columns stand for {quoted(twice[0])}")
    if lacking := [column for column in ("name", *ontology.goals) if column not in columns]:
        raise InputError(f"there is no column for {', '.join(lacking)}")
    values = {slot: _spellings(set(named) - {NONE, DONTCARE}) for slot, named in ontology.goals.items()}
    venues: list[Venue] = []
    unknown: dict[str, None] = {}
    branches = Counter[str]()
    for number, cells in rows:
        with at(f"row {number}"):
            if not (venue := _venue(columns, cells)):
                continue
        for slot in filter(venue.__contains__, values):
            if spelt := _spelt(venue[slot], values[slot]):
                venue[slot] = spelt
            else:
                unknown[f"{slot} = {quoted(venue[slot])} in row {number}"] = None
        # The system's acts know a venue only by its name, so the branches of a chain are numbered.
        branches[venue["name"]] += 1
        if (branch := branches[venue["name"]]) > 1:
            venue["name"] += f" ({branch})"
        venues.append(venue)
        VENUES.check(len(venues))
    if not venues:
        raise InputError("there are no venues under the header")
    notes = [
        f"The tracker does not know {counted(len(unknown), 'value')} in {name}, such as {first}. "
        "Such a venue is offered only to a caller who does not mind that slot."
        for first in list(unknown)[:1]
    ]
    return Venues(tuple(venues), f"{counted(len(venues), 'venue')} from {name}.", tuple(notes))


def _venue(columns: Sequence[str], cells: Sequence[str]) -> Venue:
    """Empty for an empty row."""
    if "".join(cells[len(columns) :]).strip():
        raise InputError("it has more cells than the header; put quotation marks around text with a comma")
    CELL_LENGTH.check(max(map(len, cells), default=0))
    pairs = zip(columns, (" ".join(cell.split()) for cell in cells), strict=False)
    venue = {column: cell for column, cell in pairs if column and cell}
    if venue and "name" not in venue:
        raise InputError("the venue has no name")
    return venue


def _key(text: str) -> str:
    return re.sub(r'[\s"._-]', "", unicodedata.normalize("NFKC", text).casefold())


def _spellings(names: Iterable[str]) -> dict[str, str]:
    return {_key(name): name for name in sorted(names)}


def _spelt(text: str, spellings: Mapping[str, str]) -> str | None:
    return spellings.get(_key(text)) or spellings.get(_SYNONYMS.get(_key(text), ""))
