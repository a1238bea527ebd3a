"""What a family of topics has in common."""
