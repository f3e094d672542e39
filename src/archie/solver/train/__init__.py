"""Train a strategy by counterfactual regret minimisation over a graph of public situations."""

from archie.solver.train.recipe import Recipe
from archie.solver.train.trainer import train

__all__ = ["Recipe", "train"]
