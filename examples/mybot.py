"""A bot to start from. Measure it with: archie arena examples/mybot.py:MyBot expert"""

from collections import Counter

from archie import Action, CheckOrCall, Discard, Fold, RaiseTo, View


class MyBot:
    """Plays big pairs and four low cards, and bets once it has trips or a low."""

    def act(self, view: View) -> Action:
        ranks = Counter(card.rank for card in view.cards)  # 0 is a deuce and 12 an ace.
        matched = [card for card in view.cards if ranks[card.rank] > 1]
        lows = list({c.rank: c for c in view.cards if c.rank <= 6 or c.rank == 12}.values())
        keep = lows if len(lows) >= 4 else matched
        if view.drawing:
            return Discard(card for card in view.cards if card not in keep)

        strong = len(lows) == 5 or max(ranks.values()) >= 3
        playable = len(keep) >= 3 or any(card.rank >= 7 for card in matched)
        may_raise = view.raise_range and view.paid[view.seat] < 10 * view.rules.unit
        if may_raise and (strong or (playable and not view.can_call)):
            return RaiseTo(view.raise_range[0])
        return CheckOrCall() if view.can_call and (playable or not view.to_call) else Fold()
