"""What the system says, and the phrases that it listens for. It is all data, which the page gets too."""

import re

from msgspec import Struct

from tracker.beliefs import DONTCARE, NONE, Ontology
from tracker.conversation.venues import is_restaurants

# No tracker has an output for these, so they are looked for in the best path, without its punctuation.
CUES = {
    "restart": r"\b(start|begin) (over|again|afresh)\b|\b(restart|new (call|search|order)|from scratch)\b",
    "bye": r"\b(bye|goodbye|thats (all|it)|(that is|that will be|thatll be) all|nothing else|see you)\b",
    "another": r"\b(another|(any|some)(thing|where) else|what else|others?|different|alternatives?)\b"
    r"|\b(dont (like|want)|not) (it|that|this)( one| place)?$",
    "repeat": r"\b(repeat|pardon|(say|said) (that|it) again|come again|what did you say)\b",
    "thanks": r"\b(thanks?|cheers|great|perfect|lovely|sounds good)\b",
    "no": r"^(no|nope|nah)\b",
}

_SENTENCES = {
    "welcome": "Hello. What would you like?",
    "restart": "Let’s start again. What would you like?",
    "unheard": "Sorry, I didn’t hear anything.",
    "offer": "How about {name}? It is {venue}.",
    "order": "You would like {venue}. Anything else?",
    "none": "Sorry, I can’t find {wish}.",
    "no other": "Sorry, I can’t find {wish} besides {name}.",
    "nearest": "There is {venue}. Would that do?",
    "change": "You can change your wish, or start again.",
    "unknown": "I don’t know the {slot} of {name}.",
    "detail": "The {slot} of {name} is {value}.",
    "more": "Can I help with anything else?",
    "stuck": "{name} is {venue}. You can ask about it, ask for another, or change your wish.",
    "bye": "Thank you for calling. Goodbye.",
    "request": "Which {slot} would you like?",
    "confirm": "Did you say {value} for the {slot}?",
    "any": "So any {slot} is fine?",
    "part": "{value} as the {slot}",
}
_RESTAURANT_SENTENCES = {
    "welcome": "Hello. I can find you a restaurant by food, area and price. What would you like?",
    "request food": "What kind of food would you like?",
    "request area": "Which part of town would you like?",
    "request pricerange": "What price range would you like: cheap, moderate or expensive?",
    "confirm food": "Did you say {value} food?",
    "confirm area": "In the {value} of town, is that right?",
    "confirm pricerange": "Something {value}, is that right?",
    "any food": "So any kind of food is fine?",
    "any area": "So any part of town is fine?",
    "any pricerange": "So any price is fine?",
    "part food": "{value}",
    "part area": "in the {value} of town",
    "part pricerange": "{value}",
    "detail name": "It is called {name}.",
    "detail addr": "{name} is at {value}.",
    "detail area": "{name} is in the {value} of town.",
    "detail food": "{name} serves {value} food.",
    "detail pricerange": "{name} is {value}.",
}
_RESTAURANT_NAMES = {
    "addr": "address",
    "phone": "phone number",
    "pricerange": "price range",
    "signature": "signature dish",
}
# The other foods are named after places.
_COMMON_NOUNS = re.compile(
    "afternoon|barbeque|bistro|canapes|creative|crossover|fusion|gastro|halal|international|kosher|light"
    "|eclectic|global|seafood|steakhouse|traditional|unusual|vegetarian|world"
)


class Wording(Struct, frozen=True):
    """A venue is described as: an article, the parts of the slots `before`, the `noun`, and the other parts.

    `slots` and `values` have the spoken form of those that have one.
    """

    sentences: dict[str, str]
    noun: str
    before: tuple[str, ...]
    slots: dict[str, str]
    values: dict[str, str]
    cues: dict[str, str]

    @classmethod
    def of(cls, ontology: Ontology, has_venues: bool) -> "Wording":
        """Any domain but restaurants gets plain wording from its slots' names."""
        names = {slot: slot.replace("_", " ") for slot in (*ontology.goals, *ontology.requests)}
        if not is_restaurants(ontology):
            return cls(_SENTENCES, "choice with" if has_venues else "", (), names, {}, CUES)
        foods = (food for food in ontology.goals["food"] if food not in (NONE, DONTCARE))
        values = {food: food.title() for food in foods if not _COMMON_NOUNS.search(food)}
        values["moderate"] = "moderately priced"
        sentences = _SENTENCES | _RESTAURANT_SENTENCES
        return cls(sentences, "restaurant", ("pricerange", "food"), names | _RESTAURANT_NAMES, values, CUES)

    def say(self, key: str, slot: str = "", value: str = "", **fields: str) -> str:
        """A slot may have a sentence of its own. What is filled in is never read as a template."""
        fields |= {"slot": self.slots.get(slot, slot), "value": self.values.get(value, value)}
        template = self.sentences.get(f"{key} {slot}") or self.sentences[key]
        return re.sub(r"\{(\w+)\}", lambda field: fields[field[1]], template)

    def described(self, values: dict[str, str]) -> str:
        before = [self.say("part", slot, values[slot]) for slot in self.before if slot in values]
        after = [self.say("part", *pair) for pair in values.items() if pair[0] not in self.before]
        text = " ".join([*before, self.noun, " and ".join(after)]).strip()
        article = "an " if re.match("(?!eu)[aeiou]", text.lower()) else "a "
        return article + text.removesuffix(" with") if self.noun else text or "anything"
