"""Screens turn the hall's views, news and lists into blocks. They name no game."""
