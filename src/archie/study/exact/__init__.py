"""Counting a spot exactly."""
