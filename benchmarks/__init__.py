"""Archie's benchmarks. Each area is a module here whose `rows()` yields `harness.Row`s."""
