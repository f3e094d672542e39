"""Buckets, the model of the cards, and counterfactual regret minimisation."""
