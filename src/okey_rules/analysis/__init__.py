"""A coach for either game: the chance of winning, advice with reasons, and reviews.

Every figure here is an estimate, made by a small learned network from what one seat can see.
"""

from okey_rules._support._packages import publish
from okey_rules.analysis._advice import advise, likely_state, outlook, review
from okey_rules.analysis._estimates import Advice, Decision, Outlook, Reason, Review

__all__ = [
    "Advice",
    "Decision",
    "Outlook",
    "Reason",
    "Review",
    "advise",
    "likely_state",
    "outlook",
    "review",
]

publish(__name__)
