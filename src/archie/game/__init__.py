"""The game: rules, betting, draws, pots, events and views."""
