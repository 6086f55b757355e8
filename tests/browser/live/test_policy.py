"""The page's policy makes the same moves as Python's, in the same words and for the same reasons."""

import json
from pathlib import Path

from hypothesis import given, settings

from tests.conversation.calls import calls
from tracker.dialog import Dialog
from tracker.live.bundle import script
from tracker.live.conversation import policy_data
from tracker.live.dialogs import dialog_data
from tracker.live.rules import rules


def test_the_same_moves(browser):
    page, reasons = browser.new_page(), set()
    page.add_script_tag(content=script(Path(__file__).with_name("policy.mjs")), type="module")
    page.wait_for_function("window.replies !== undefined")

    @settings(max_examples=100)
    @given(calls())
    def check(call):
        policy, moments = call
        turns, beliefs, _ = moments[-1]
        goals = [{"slot": slot, "values": list(values)} for slot, values in beliefs[0].goals.items()]
        sent = {
            "data": policy_data(policy),
            "ontology": {"goals": goals, "requests": list(beliefs[0].requests)},
            "rules": rules(),
            "turns": dialog_data(Dialog("", turns))["turns"],
            "beliefs": [
                [list(slot.values()) for slot in (*each.goals.values(), each.requests)] for each in beliefs
            ],
        }
        expected = [[reply.acts, reply.text, reply.reason, reply.venue] for _, _, reply in moments]
        assert page.evaluate("replies", json.dumps(sent)) == expected
        reasons.update(reason for _, _, reason, _ in expected)

    check()
    page.close()
    rare = (
        "stalled",
        "no other",
        "no venue",
        "another",
        "hear it again",
        "is done",
        "start again",
        "parking",
    )
    assert all(any(each in reason for reason in reasons) for each in rare)
