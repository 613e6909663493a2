"""Alerts to people who are away: who wants them, what they say, and their sending.

What causes one is decided beside the commit, in `tables.alerts`, `nights.alerts` and `inbox`.
"""
