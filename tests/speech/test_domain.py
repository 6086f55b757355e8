import pytest

from tests.made_up import tiny_model
from tests.speech.test_recogniser import CHEAP_THAI
from tracker import Cnet, load_model
from tracker.formats import read_file
from tracker.speech import Domain, Listener, read_sound, recognise
from tracker.speech.pronunciation import pronunciations, said_numbers, sphinx_dictionary


def heard(*values):
    domain = Domain((values,), frozenset({"i", "want", "a"}))
    return recognise(read_sound(CHEAP_THAI.read_bytes()), Listener(domain=lambda: domain))


def test_only_a_tracker_of_other_values_has_a_domain():
    assert Domain.of(load_model("cnet-gru")) is None
    domain = Domain.of(tiny_model())
    assert domain.values == (("cocoa", "flat white", "latte", "tea"), ("large", "small"))
    assert "please" in domain.words and "request()" not in domain.words


@pytest.mark.usefixtures("pocketsphinx")
def test_pocketsphinx_hears_a_value_that_its_dictionary_lacks():
    """The recording says "cheap Thai restaurant"."""
    recognition = heard("Cheep-Tigh Restront", "pizza palace", "北京")
    assert recognition.cnet.best_path()[-2:] == ["cheep-tigh", "restront"]
    first, second = (
        step.times for step in recognition.cnet.steps if step.best.word in ("cheep-tigh", "restront")
    )
    assert first[0] < first[1] == pytest.approx(second[0], abs=0.02)
    assert "cannot hear values in other alphabets, such as '北京'" in recognition.notes[-1]


@pytest.mark.usefixtures("pocketsphinx")
def test_with_a_users_model_it_does_not_listen_for_restaurants():
    reading = read_file(CHEAP_THAI, model=tiny_model())
    words = {word for step in reading.dialogs[0].turns[0].cnet.scores() for word in step}
    assert "want" in words and not words & {"thai", "restaurant"}
    assert "only the model's values and words" in reading.assumptions[0].text


def test_numbers_are_spelt_as_the_model_has_them():
    domain = Domain((("3", "camera seven"),), frozenset({"3", "three", "seven", "4", "five", "5"}))
    cnet = Cnet.from_scores([{"Three.": 0.5, "3": 0.25}, {"7": 1}, {"four": 1}, {"five": 1}, {"six": 1}])
    assert domain.with_numerals(cnet).scores() == [
        {"3": 0.75},
        {"seven": 1},
        {"4": 1},
        {"five": 1},
        {"six": 1},
    ]


def test_a_time_that_whisper_joins_is_read_as_its_words():
    domain = Domain((("7.30 pm",),), frozenset({"730", "pm"}))
    assert domain.with_numerals(Cnet.from_text("7:30pm. 8pm")).best_path() == ["7:30-pm.", "8pm"]


@pytest.mark.parametrize(
    ("digits", "said"),
    [
        ("08", ["eight"]),
        ("40", ["forty"]),
        ("6:00", ["six", "six o'clock"]),
        ("7.05", ["seven oh five"]),
        ("300", ["three hundred"]),
        ("1984", ["one thousand nine hundred eighty four", "nineteen eighty four"]),
        ("007", ["zero zero seven"]),
    ],
)
def test_numbers_are_said(digits, said):
    assert said_numbers(digits) == said


@pytest.mark.usefixtures("pocketsphinx")
@pytest.mark.parametrize(
    ("text", "phones"),
    [
        ("Café & 2", "K AH F EY AH N D T UW"),
        ("xd", "EH K S D IY"),
        ("blate", "B L EY T"),
        ("newpark", "N UW P AA R K"),
    ],
)
def test_values_get_pronunciations(text, phones):
    assert pronunciations(text, sphinx_dictionary())[0] == phones
