"""Short labelled dialogs about dishes that no shipped model knows. The wording is a language model's."""

from random import Random

from msgspec.structs import replace

import tracker

DISHES = ("jollof", "laksa", "poutine", "arepas", "bunny chow")
# Each turn is its acts, its words and what it does to the goals.
TAUGHT = (
    (("", "i want {dish}", "food"),),
    (("", "{price} {dish} please", "food pricerange"),),
    (("", "somewhere in the {area}", "area"), ("request(food)", "{dish}", "food")),
    (("", "looking for {dish} in the {area}", "food area"), ("", "what is the address", "")),
    (("", "{other} food", "other"), ("canthelp(food={other})", "how about {dish}", "food")),
)
UNSEEN = (
    (("", "does anywhere around here serve {dish}", "food"),),
    (("", "we could really go for some {dish} tonight", "food"), ("request(area)", "the {area}", "area")),
    (("", "a {price} place that does {dish}", "food pricerange"), ("", "phone number please", "")),
    (("", "not {other} i would rather have {dish}", "food"),),
    (("", "get me {dish}", "food"), ("", "actually make that {other}", "other")),
    (("", "my mother fancies ({dish_word} .7 | <eps> .3) on the {area} side", "food area"),),
)


def dish_dialogs(patterns, count, labels=None, seed=1):
    """`labels` has each dish's gold value, by default its own name."""
    random, labels, dialogs = Random(seed), labels or dict(zip(DISHES, DISHES, strict=True)), []
    for number in range(count):
        dish = list(labels)[number % len(labels)]
        words = {
            "dish": dish,
            "dish_word": " .7 | <eps> .3) (".join(dish.split()),
            "other": random.choice(("thai", "french", "greek", "indian")),
            "area": random.choice(("north", "south", "east", "west")),
            "price": random.choice(("cheap", "expensive")),
        }
        meant = {
            "food": ("food", labels[dish]),
            "other": ("food", words["other"]),
            "area": ("area", words["area"]),
            "pricerange": ("pricerange", words["price"]),
        }
        goals, lines = {}, []
        for acts, said, changes in patterns[number // len(labels) % len(patterns)]:
            goals.update(meant[each] for each in changes.split())
            lines += [f"system: {acts}"] * bool(acts) + [f"user: {said}"]
            lines.append("goals: " + ", ".join(map("=".join, goals.items())))
        dialogs.append(replace(tracker.parse("\n".join(lines).format(**words)), id=f"order-{number + 1}"))
    return dialogs
