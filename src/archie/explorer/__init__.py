"""Ask about any point of a hand: each move, every range, and what if."""
