"""Train a strategy by counterfactual regret minimisation over a graph of public situations."""

from archie.solver.train.recipe import Recipe
from archie.solver.train.trainer import recipe_in, train

__all__ = ["Recipe", "recipe_in", "train"]
