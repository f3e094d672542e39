"""The rules of a hand, as small compiled functions on two plain records."""
