"""Which words the generator uses, and what each stands for."""

from collections.abc import Iterable, Iterator

from tracker.beliefs import DONTCARE, NONE, Ontology
from tracker.corpora.dstc2.calls import TRACKED_GOALS
from tracker.dialog.words import spoken_words
from tracker.errors import InputError
from tracker.training.everyday.grammar import Choice, Name, names, rules

# These can change what a sentence asks for, so they are never scattered into one.
_CUES = frozenset(
    spoken_words(
        "not no nor never nothing nowhere none neither dont doesnt didnt isnt cant cannot wont wouldnt "
        "shouldnt mustnt but except other than apart besides aside without instead rather over opposed "
        "avoid avoiding skip exclude forget rule drop cancel remove scrap away steer ditch scratch "
        "outside enough hate hates dislike dislikes detest refuse sick tired bored fed allergic done out "
        "off any anything anywhere anyplace whatever whichever wherever either care mind matter "
        "preference regardless yes yeah yep correct right address addresses phone number numbers "
        "telephone postcode post postal code zip price prices priced pricerange range area food cuisine "
        "type name signature speciality modern middle mid low high light new neednt arent if otherwise "
        "nope nah naw nay wrong incorrect negative misheard misunderstood mistake misspoke ignore delete yup "
    )
)
_DONTCARE_WORDS = frozenset({"anywhere", "wherever"})
# Words of one such list play the same part in a sentence.
_WORD_LISTS = ("purchase", "belonging", "object", "person")
_KINDS_OF_NAME = ("food.dish", "food.place")


def _lone_words(choice: Choice) -> Iterator[str]:
    for first, *rest in choice.options:
        if not rest:
            yield from _lone_words(first) if isinstance(first, Choice) else [first] * first.isalpha()


class Lexicon:
    def __init__(self, ontology: Ontology) -> None:
        own = {
            slot: {value: [tuple(spoken_words(value))] for value in values if value not in (NONE, DONTCARE)}
            for slot, values in ontology.goals.items()
        }
        self.names: dict[str, dict[str, list[Name]]] = {**own, **names()}
        self.meanings: dict[str, tuple[str, str]] = {}  # of the words that are a name by themselves
        self.kinds = {word: kind for kind in _WORD_LISTS for word in _lone_words(rules()[kind])}
        for kind, listed in self.names.items():
            slot = kind.partition(".")[0]
            if missing := listed.keys() - own.get(slot, {}).keys():
                raise InputError(f"generated turns are for DSTC2's values, and {slot} lacks {min(missing)}")
            for value, each in listed.items():
                self.meanings.update((name[0], (slot, value)) for name in each if len(name) == 1)
                if kind in _KINDS_OF_NAME:
                    self.kinds.update((name[0], kind) for name in each if len(name) == 1)
        if foreign := ontology.goals.keys() - TRACKED_GOALS:
            raise InputError(f"generated turns are for DSTC2's slots, and {min(foreign)} is not one")
        self._in_names = {
            word for kind in self.names.values() for each in kind.values() for name in each for word in name
        }
        self._in_patterns = {
            word for rule in rules().values() for word in rule.tokens() if word[0] not in "<{"
        }

    @property
    def words(self) -> set[str]:
        return self._in_names | self._in_patterns

    def nameless(self, words: Iterable[str]) -> list[str]:
        """Those that a user could type, and that neither name a value nor stand for one."""
        named = self.meanings.keys() | _DONTCARE_WORDS
        return [word for word in words if word.isalnum() and word not in named]

    def plain(self, words: Iterable[str]) -> list[str]:
        """Those that can go anywhere in a sentence and leave its meaning alone."""
        telling = _CUES | (self._in_names - self._in_patterns)
        return [word for word in self.nameless(words) if word not in telling]

    def fragments(self) -> list[str]:
        """The words of longer names, such as the "butter" of butter chicken."""
        return self.nameless(sorted(self._in_names))
