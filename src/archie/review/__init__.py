"""Price the decisions of a played hand, give hints, and set drills."""

from archie.review.hand import Review, review_hand, review_stored
from archie.review.judging import Judgement, judge

__all__ = ["Judgement", "Review", "judge", "review_hand", "review_stored"]
