"""Study: draw values, ranges and equity."""
