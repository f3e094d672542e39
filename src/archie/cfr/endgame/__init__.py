"""Solve the rest of a heads-up hand, from the third betting round on, for two given ranges."""
