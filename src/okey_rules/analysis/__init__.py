"""A coach for either game: the chance of winning, advice with reasons, and reviews.

Every figure here is an estimate, made by a small learned network from what one seat can see.
"""

from okey_rules._support._publishing import publish
from okey_rules.analysis._advice import advise, outlook
from okey_rules.analysis._review import review
from okey_rules.engine._estimates import Advice, Decision, Outlook, Reason, Review

__all__ = ["Advice", "Decision", "Outlook", "Reason", "Review", "advise", "outlook", "review"]

publish(__name__)
