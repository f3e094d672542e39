"""Sampling a spot by playing its draws out."""
