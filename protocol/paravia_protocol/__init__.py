"""Conversions between values and the bytes that terminals and bots exchange with the server."""
