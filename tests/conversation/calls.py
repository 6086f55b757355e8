"""Calls with any beliefs at all, for the properties of the policy and of its twin."""

from hypothesis import strategies as st

from tracker.beliefs import Beliefs, Ontology
from tracker.conversation import Policy
from tracker.dialog import Cnet, Turn

ONTOLOGY = Ontology.of(
    {"area": ["north", "south"], "food": ["thai", "european", "afghan"], "pricerange": ["cheap", "moderate"]},
    ["phone", "addr", "food"],
)
CAFE = Ontology.of({"size": ["small", "large"], "hot_drink": ["latte", "espresso", "tea"]}, [])
VENUES = [
    {
        "name": "Orchid",
        "food": "thai",
        "area": "north",
        "pricerange": "cheap",
        "phone": "1",
        "parking": "free",
    },
    {
        "name": "Lotus {name}",
        "food": "thai",
        "area": "north",
        "pricerange": "cheap",
        "addr": '<b>"2"</b>, $&',
    },
    {"name": "Ginger", "food": "thai", "area": "south", "pricerange": "moderate"},
    {"name": "Compass", "food": "european", "area": "south", "pricerange": "cheap"},
    {"name": "Odd (one)", "food": "constructor", "area": "north"},
]
SAID = (
    *("", "uh", "thai", "Yes.", "No, thanks", "Anything else?", "thank you", "Good-bye!", "goodbye"),
    *("say that again", "start over", "is there parking", "éother", "another"),
)


def beliefs_of(ontology, tops=None, belief=1.0, requests=()):
    goals = {}
    for slot, values in ontology.goals.items():
        top = (tops or {}).get(slot, "none")
        goals[slot] = {
            value: belief if value == top else (1 - belief) / (len(values) - 1) for value in values
        }
    return Beliefs(goals, {slot: float(slot in requests) for slot in ontology.requests})


@st.composite
def calls(draw):
    """A policy, and for each turn the dialog so far, its beliefs and the reply."""
    ontology, venues = draw(st.sampled_from([(ONTOLOGY, VENUES), (ONTOLOGY, None), (CAFE, None)]))
    policy = Policy.of(ontology, venues, draw(st.sampled_from([0.0, 0.8, 1.0])))
    random, restless = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.0, 0.1, 0.5]))
    said = draw(st.lists(st.sampled_from(SAID), min_size=1, max_size=4))
    tops = {slot: random.choice(values) for slot, values in ontology.goals.items()}
    turns, beliefs, moments = (), (), []
    reply = policy.reply(turns, beliefs)
    for _ in range(30):
        tops |= {
            slot: random.choice(values)
            for slot, values in ontology.goals.items()
            if random.random() < restless
        }
        asked = [slot for slot in ontology.requests if random.random() < restless / 3]
        score = random.choice([0.7, 1.0])
        cnet = Cnet.from_scores({word: score} for word in random.choice(said).split())
        turns += (Turn(cnet, reply.dialog_acts, reply.text),)
        beliefs += (beliefs_of(ontology, tops, random.choice([0.375, 0.62, 0.95, 1.0]), asked),)
        moments.append((turns, beliefs, reply := policy.reply(turns, beliefs)))
    return policy, moments
