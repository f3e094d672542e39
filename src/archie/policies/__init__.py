"""Compiled play from tables and rules of thumb, and strategy files."""
