"""The map of a realm."""
