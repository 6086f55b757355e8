"""A system that answers: a policy over a tracker's beliefs, its venues and words, and simulated callers."""

from tracker.conversation.call import Conversation
from tracker.conversation.policy import CONFIRM_BELOW, Policy, Reply
from tracker.conversation.venues import Venues, read_venues

__all__ = ["CONFIRM_BELOW", "Conversation", "Policy", "Reply", "Venues", "read_venues"]
