"""Thinking about one spot: beliefs, rollouts and re-solving."""
