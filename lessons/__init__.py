"""Presets, worked solutions, derivations and practice problems. Nothing here draws."""
