"""Ranges as players type them."""
