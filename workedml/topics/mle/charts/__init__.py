"""Maximum likelihood's pictures."""
