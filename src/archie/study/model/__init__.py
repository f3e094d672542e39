"""How the players draw: who knows what, and the best replies to it."""
