"""PAC learning's pictures."""
