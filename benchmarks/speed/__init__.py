"""The real server beside the floor: the least that Python and SQLite could spend. Linux only."""
