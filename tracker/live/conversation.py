"""The policy, for its twin in js/conversation/policy.mjs."""

from typing import Any

from tracker.conversation.policy import CLEARLY_HEARD, MOST_QUESTIONS, MOST_REQUESTS, Policy


def policy_data(policy: Policy) -> dict[str, Any]:
    wording = policy.wording
    return {
        "values": list(policy.values.items()),
        "sentences": list(wording.sentences.items()),
        "slots": list(wording.slots.items()),
        "spoken": list(wording.values.items()),
        "venues": [list(venue.items()) for venue in policy.venues.rows],
        "about": policy.venues.about,
        "noun": wording.noun,
        "before": wording.before,
        "cues": wording.cues,
        "confirmBelow": policy.confirm_below,
        "clearlyHeard": CLEARLY_HEARD,
        "mostQuestions": MOST_QUESTIONS,
        "mostRequests": MOST_REQUESTS,
    }
