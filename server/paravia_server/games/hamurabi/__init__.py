"""Hamurabi's commands, screens and art."""
