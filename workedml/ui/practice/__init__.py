"""The Practice page and its three views, and Check my work, which shares its answer sheet."""
