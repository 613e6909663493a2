"""The files that games are exported to, and the recorded games that are read in."""
