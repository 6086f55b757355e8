from itertools import groupby

import pytest
from hypothesis import given, settings

from tests.conversation.calls import CAFE, ONTOLOGY, VENUES, beliefs_of, calls
from tracker.conversation import Policy
from tracker.conversation.policy import MOST_QUESTIONS, MOST_REQUESTS
from tracker.dialog import Turn
from tracker.dialog.acts import parse_acts
from tracker.formats.core.notation import parse_cnet

THAI = {"food": "thai", "area": "north", "pricerange": "cheap"}


def replies(*script, ontology=ONTOLOGY, venues=VENUES):
    """Each line is what is said, and then the arguments of `beliefs_of`."""
    policy, turns, beliefs = Policy.of(ontology, venues, 0.8), [], []
    made = [policy.reply(turns, beliefs)]
    for said, *believed in script:
        turns.append(Turn(parse_cnet(said), made[-1].dialog_acts, made[-1].text))
        beliefs.append(beliefs_of(ontology, *believed))
        made.append(policy.reply(turns, beliefs))
    return made[1:]


@settings(max_examples=60)
@given(calls())
def test_an_offer_fits_the_believed_goals_and_a_refusal_is_true(call):
    policy, moments = call
    for _, beliefs, reply in moments:
        tops = {slot: beliefs[-1].top(slot) for slot in policy.values}
        wish = {slot: value for slot, value in tops.items() if value not in ("none", "dontcare")}
        assert reply.text and reply.reason and parse_acts(reply.acts) == reply.dialog_acts
        assert reply.venue is None or wish.items() <= reply.venue.items()
        if reply.does("canthelp") and not reply.does("canthelp.exception"):
            assert not any(wish.items() <= venue.items() for venue in policy.venues.rows)
        if reply.does("canthelp") and reply.does("expl-conf"):
            proposed = wish | dict(reply.dialog_acts[-1].slots)
            assert any(proposed.items() <= venue.items() for venue in policy.venues.rows)


@settings(max_examples=60)
@given(calls())
def test_nothing_that_is_said_or_believed_traps_it(call):
    policy, moments = call
    firsts = [reply.dialog_acts[0].name for _, _, reply in moments if "hear it again" not in reply.reason]
    for asks, run in groupby(firsts, lambda name: name in ("request", "expl-conf")):
        assert not asks or len(list(run)) <= MOST_QUESTIONS * len(policy.values)
    unasked = (
        None if reply.reason.startswith(("the caller asked", "the caller is")) else reply.acts
        for _, _, reply in moments
    )
    assert all(len(list(run)) <= MOST_REQUESTS for acts, run in groupby(unasked) if acts)


@given(calls())
def test_a_clear_wish_is_met_after_any_history(call):
    policy, moments = call
    turns, beliefs, reply = moments[-1]
    ontology = CAFE if "size" in policy.values else ONTOLOGY
    wish = {"size": "small", "hot_drink": "tea"} if ontology is CAFE else THAI
    for believed in ({}, wish, wish, wish, wish, wish):
        turns += (Turn(parse_cnet("words"), reply.dialog_acts, reply.text),)
        beliefs += (beliefs_of(ontology, believed),)
        if (reply := policy.reply(turns, beliefs)).venue and believed:
            return
    pytest.fail(f"it never offers, and ends with {reply}")


def test_it_asks_confirms_offers_answers_and_says_goodbye():
    made = replies(
        ("hello", {}),
        ("thai", {"food": "thai"}, 0.62),
        ("yes", {"food": "thai"}),
        ("north", {"food": "thai", "area": "north"}),
        ("phone, address and parking", {"food": "thai", "area": "north"}, 1.0, ["phone", "addr"]),
        ("anything else", {"food": "thai", "area": "north"}),
        ("I don't like that one", {"food": "thai", "area": "north"}),
        ("(bye .6 | buy .4)", {"food": "thai", "area": "north"}),
        ("no", {"food": "thai", "area": "north"}),
    )
    assert [each.text for each in made] == [
        "What kind of food would you like?",
        "Did you say Thai food?",
        "Which part of town would you like?",
        "How about Orchid? It is a cheap Thai restaurant in the north of town.",
        "The phone number of Orchid is 1. I don’t know the address of Orchid. The parking of Orchid is free.",
        "How about Lotus {name}? It is a cheap Thai restaurant in the north of town.",
        "Sorry, I can’t find a Thai restaurant in the north of town besides Lotus {name}. "
        "There is a Thai restaurant in the south of town. Would that do?",
        "Can I help with anything else?",
        "Thank you for calling. Goodbye.",
    ]
    assert (made[1].acts, made[1].reason) == ("expl-conf(food=thai)", "food = thai is only 0.62")


def test_a_withdrawn_goal_is_asked_for_and_the_refused_venue_is_not_offered():
    anywhere = ("anywhere", {"food": "thai", "area": "dontcare"})
    _, question, offer = replies(("words", THAI), ("not the north", {"food": "thai"}), anywhere)
    assert (question.acts, offer.venue["area"]) == ("request(area)", "south")


def test_a_goodbye_ends_the_call_unless_it_comes_with_a_new_wish():
    for believed, ends in (({}, True), ({"food": "european"}, False)):
        *_, reply = replies(("any", {"food": "dontcare"}), ("no thanks, bye", believed))
        assert reply.does("bye") == ends


def test_a_blank_cell_is_not_known():
    *_, reply = replies(*[(said, {"food": "european", "area": "south"}) for said in ("words", "parking")])
    assert reply.text == "I don’t know the parking of Compass."


def test_it_says_what_would_match_and_gives_up_the_price_first():
    first, second, third = replies(*[("words", THAI | {"area": "south"})] * 3)
    assert first.acts == "canthelp(food=thai, area=south, pricerange=cheap) expl-conf(pricerange=moderate)"
    assert "There is a moderately priced Thai restaurant in the south" in first.text
    assert second.acts.endswith("expl-conf(area=north)") and "start again" in third.text


def test_a_guess_is_asked_for_again_and_silence_is_named():
    guess, silence = replies(("mumble", {"food": "thai"}, 0.4), ("", {}))
    assert (guess.acts, guess.reason) == ("request(food)", "food = thai is only 0.40")
    assert silence.text == "Sorry, I didn’t hear anything. What kind of food would you like?"


def test_another_domain_gets_plain_wording_and_needs_no_venues():
    order = {"size": "large", "hot_drink": "tea"}
    ask, done = replies(("large", {"size": "large"}), ("tea", order), ontology=CAFE, venues=None)
    assert ask.text == "Which hot drink would you like?"
    assert done.text == "You would like tea as the hot drink and large as the size. Anything else?"
    assert done.venue == {"name": "tea, large", **order}
