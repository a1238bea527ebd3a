"""Exams: a recipe, its draft, and its forms."""
