"""The mathematics: pure functions that return frozen results with their intermediate values."""
