import pytest

import tracker
from tests.conversation.calls import ONTOLOGY
from tracker.conversation import Venues, read_venues
from tracker.formats import Source

CLEAN = 'name,food,area,pricerange,addr\nCafé Orchid,thai,north,cheap,"1, Mill Road"\n'


def read(data):
    return read_venues(Source("places.csv", data if isinstance(data, bytes) else data.encode()), ONTOLOGY)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-16"),
        CLEAN.replace("name", "Restaurant name").replace("Café Orchid", '"Café Orchid" '),
        CLEAN.replace("thai", "ｔｈａｉ."),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "Ours\n\nName;Cuisine;Area;Price;Address;\n;;\n Café Orchid ;THAI;North;Cheap;1, Mill Road;\n",
        "\ufeffaddr\tpricerange\tarea\tfood\tname\n1, Mill Road\tcheap\tnorth\tthai\tCafé Orchid",
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(saved):
    assert read(saved) == read(CLEAN)
    assert read(saved).rows[0]["addr"] == "1, Mill Road"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "places.csv: it is empty; venues need the columns name, area, food, pricerange"),
        ("thai,north\n", "no header was found"),
        ("name,food,area,pricerange\n", "no venues under the header"),
        ("name,food\nOrchid,thai\n", "no column for area, pricerange"),
        ("name,food,cuisine,area,price\n", "two columns stand for 'food'"),
        (CLEAN + ",thai,north,cheap\n", "row 3: the venue has no name"),
        (CLEAN + "Lotus,thai,north,cheap,1, Mill Road\n", "row 3: it has more cells"),
        (CLEAN + '"Lotus,thai,north,cheap\nFig,thai,north,cheap\n', "quotation mark"),
        (CLEAN + "x" * 400, "row 3: too large"),
        (b"\0\1\2", "places.csv: "),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, message):
    with pytest.raises(tracker.InputError, match=message):
        read(text)


def test_unknown_values_are_named_and_the_call_goes_on():
    venues = [{"name": "Yurt", "food": "Mongolian", "area": "north", "pricerange": "cheap", "phone": 12}]
    with pytest.warns(UserWarning, match="food = 'Mongolian' in row 1"):
        call = tracker.Conversation(venues=venues)
    assert call.hear("something cheap in the north").venue["phone"] == "12"
    with pytest.raises(tracker.InputError, match="no venues"):
        tracker.Conversation(venues=[])
    with pytest.raises(TypeError, match="Give a CSV path"):
        tracker.Conversation(venues=["Yurt"])


def test_the_town_has_only_values_that_the_tracker_knows():
    ontology = tracker.load_model().ontology
    town = Venues.of(None, ontology)
    assert "made up" in town.about and len({each["name"] for each in town.rows}) == len(town.rows)
    assert all(each[slot] in values for each in town.rows for slot, values in ontology.goals.items())
    assert all(each.keys() == set(ontology.requests) for each in town.rows)


def test_the_branches_of_a_chain_can_be_told_apart():
    rows = read("name,food,area,pricerange\nHut,thai,south,cheap\nHut,thai,north,cheap\n").rows
    assert [each["name"] for each in rows] == ["Hut", "Hut (2)"]
