"""Bayes rule's pictures."""
