"""A tree's pictures."""
