"""A benchmark of the real server against the floor, the least that Python and SQLite could spend.

It runs only on Linux.
"""
