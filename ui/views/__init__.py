"""Views that are too long for their page script."""
