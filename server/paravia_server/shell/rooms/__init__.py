"""This package holds the rooms in which a person can be."""
