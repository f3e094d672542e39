"""Cards: notation, ranking and indexing."""
