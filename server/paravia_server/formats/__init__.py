"""The file formats in which games are exported, and in which recorded games are read."""
